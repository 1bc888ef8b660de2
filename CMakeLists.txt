cmake_minimum_required(VERSION 3.22)
project(warpmate VERSION 0.2.0 LANGUAGES CXX)

option(WARPMATE_CUDA "Build the CUDA back end where nvcc is found" ON)
option(WARPMATE_LOCAL_GPUS "Build only for this machine's GPUs, unless the tests are built" OFF)
option(WARPMATE_TESTS "Build the tests" OFF)
option(WARPMATE_PYTHON "Build the Python module, as pip does" OFF)
option(WARPMATE_WERROR "Treat host compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# So that the library links into a shared object. Programs get the same flags, since they share the
# precompiled header.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fPIC;-fno-semantic-interposition>"
  $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-fPIC>)

include(cmake/dependencies.cmake)
include(cmake/large_network.cmake)
include(cmake/cuda.cmake)

# Host+device code is all in headers: base, chess and engine.
add_library(warpmate_core INTERFACE)
target_include_directories(warpmate_core INTERFACE ${PROJECT_SOURCE_DIR}/include
  ${PROJECT_SOURCE_DIR}/src)
target_compile_options(warpmate_core INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;$<$<BOOL:${WARPMATE_WERROR}>:-Werror>>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # It sees overlaps in ordinary joins of std::string.
  target_compile_options(warpmate_core INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>)
endif()

include(cmake/libraries.cmake)
add_subdirectory(src)
add_subdirectory(cuda)
if(WARPMATE_TESTS)
  add_subdirectory(tools)
else()
  add_subdirectory(tools EXCLUDE_FROM_ALL)
endif()
if(WARPMATE_PYTHON)
  add_subdirectory(python)
endif()
add_subdirectory(cmake)

if(WARPMATE_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
