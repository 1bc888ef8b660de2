find_package(GTest REQUIRED)

# warpmate_test(<name> SOURCES <file>... [USES <target>...]) makes and registers <name>_test.
function(warpmate_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_executable(${name}_test ${ARG_SOURCES})
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_test PRIVATE warpmate_core ${ARG_USES} GTest::gtest_main)
  target_compile_definitions(${name}_test PRIVATE WARPMATE_ASSERTS
    WARPMATE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Test bodies take longer to optimise than to run.
  target_compile_options(${name}_test PRIVATE -O1)
  # A sanitizer or the emulator changes what the library headers mean.
  if(NOT name MATCHES "_(plain|asan|tsan)$")
    warpmate_precompile(${name}_test)
  endif()
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

foreach(folder unit/text unit/engine unit/streaming unit/api fuzz simt scripts conformance machine_code cli
    python)
  add_subdirectory(${folder})
endforeach()
