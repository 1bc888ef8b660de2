add_library(fuzzed_parsers STATIC parsers.cpp)
target_include_directories(fuzzed_parsers PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(fuzzed_parsers PRIVATE -O1)
warpmate_precompile(fuzzed_parsers)
target_link_libraries(fuzzed_parsers PUBLIC warpmate_perft warpmate_jobs)

warpmate_test(fuzz_corpus SOURCES replay_test.cpp USES fuzzed_parsers)

# scripts/fuzz.sh builds this, with clang.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE fuzzed_parsers)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
