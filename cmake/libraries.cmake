# How the project's libraries are made, and what saves time in compiling them.

# A target's sources are compiled as one file, so that they share the instances of templates.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_library(warpmate_fmt STATIC ${CMAKE_CURRENT_LIST_DIR}/fmt_library.cpp)
target_include_directories(warpmate_fmt SYSTEM PUBLIC
  $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
# Compiling fmt once saves a second in each file. Other versions have other internals.
if(NOT fmt_VERSION_MAJOR EQUAL 9)
  set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/fmt_library.cpp PROPERTIES HEADER_FILE_ONLY ON)
  target_compile_definitions(warpmate_fmt PUBLIC FMT_HEADER_ONLY)
endif()

file(CONFIGURE OUTPUT empty.cpp CONTENT "")
target_sources(warpmate_fmt PRIVATE ${PROJECT_BINARY_DIR}/empty.cpp)
add_library(warpmate_precompiled OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(warpmate_precompiled PRIVATE warpmate_core warpmate_fmt)
target_precompile_headers(warpmate_precompiled PRIVATE ${CMAKE_CURRENT_LIST_DIR}/precompiled.hpp)

# warpmate_precompile(<target>) gives the target fmt and the precompiled header. A file with flags
# that change predefined macros, such as -O0 or -mavx2, needs SKIP_PRECOMPILE_HEADERS.
function(warpmate_precompile target)
  target_link_libraries(${target} PUBLIC warpmate_fmt)
  target_precompile_headers(${target} REUSE_FROM warpmate_precompiled)
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-error=invalid-pch>)
endfunction()

# warpmate_library(<folder> SOURCES <file>... [USES <target>...]) makes warpmate_<folder>.
function(warpmate_library folder)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_library(warpmate_${folder} STATIC ${ARG_SOURCES})
  target_link_libraries(warpmate_${folder} PUBLIC warpmate_core ${ARG_USES})
  warpmate_precompile(warpmate_${folder})
endfunction()

# warpmate_vector_code(<folder> <file> <function> <flag>...) compiles the file for one kind of vector
# unit, with WARPMATE_FUNCTION as its function's name, and adds that to warpmate_<folder>. It is always
# optimised, because such a file relies on inlining.
set(avx2_flags -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt)
function(warpmate_vector_code folder file function)
  add_library(${function} OBJECT ${file})
  target_link_libraries(${function} PRIVATE warpmate_core)
  target_compile_definitions(${function} PRIVATE WARPMATE_FUNCTION=${function})
  target_compile_options(${function} PRIVATE -O3 ${ARGN})
  target_sources(warpmate_${folder} PRIVATE $<TARGET_OBJECTS:${function}>)
  set_property(GLOBAL APPEND PROPERTY WARPMATE_VECTOR_CODE $<TARGET_OBJECTS:${function}>)
endfunction()

# warpmate_optimise_lightly(<target>...) is for code in which no time is spent but the compiler's.
# Never -O0: the linker may take these copies of templates, such as std::string, for the whole program.
function(warpmate_optimise_lightly)
  foreach(target ${ARGN})
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
  endforeach()
endfunction()
