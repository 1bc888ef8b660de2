# warpmate_tool(<name> SOURCES <file>... USES <target>...) makes the program warpmate_<name>. Its first
# source has the command line, where only the compiler spends time.
function(warpmate_tool name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_executable(warpmate_${name} ${ARG_SOURCES})
  target_include_directories(warpmate_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tools)
  target_link_libraries(warpmate_${name} PRIVATE ${ARG_USES} external::CLI11)
  warpmate_precompile(warpmate_${name})
  list(GET ARG_SOURCES 0 main)
  # g++ takes CLI11's code for pairs to read what it has not set.
  set_source_files_properties(${main} PROPERTIES COMPILE_OPTIONS "-O1;-Wno-maybe-uninitialized")
endfunction()

foreach(folder bench book job_model train)
  add_subdirectory(${folder})
endforeach()
if(WARPMATE_TESTS AND WARPMATE_HAS_CUDA)
  add_subdirectory(kernel_model)
endif()
