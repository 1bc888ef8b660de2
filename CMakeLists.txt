cmake_minimum_required(VERSION 3.22)
project(warpmate VERSION 0.1.0 LANGUAGES CXX)

option(WARPMATE_CUDA "Build the CUDA back end where nvcc is found" ON)
option(WARPMATE_TESTS "Build the tests" OFF)
option(WARPMATE_WERROR "Treat host compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(Threads REQUIRED)

if(WARPMATE_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
endif()
if(WARPMATE_CUDA AND CMAKE_CUDA_COMPILER)
  set(WARPMATE_HAS_CUDA ON)
  # Machine code for these cards, and from the last entry PTX for newer ones.
  set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 86-real 89-real 90 CACHE STRING "GPUs to build for")
  enable_language(CUDA)
  # CMake before 3.25.2 does not know nvcc's flag for C++20.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA_STANDARD 20)
else()
  message(STATUS "Building without CUDA")
endif()

# Host+device code is all in headers: base, chess and engine.
add_library(warpmate_core INTERFACE)
target_include_directories(warpmate_core INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_options(warpmate_core INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;$<$<BOOL:${WARPMATE_WERROR}>:-Werror>>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # It sees overlaps in ordinary joins of std::string.
  target_compile_options(warpmate_core INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>)
endif()

include(cmake/libraries.cmake)
add_subdirectory(src)
add_subdirectory(cuda)
add_subdirectory(tools)
add_subdirectory(cmake)

if(WARPMATE_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
