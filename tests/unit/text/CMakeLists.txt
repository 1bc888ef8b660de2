warpmate_test(text SOURCES descriptive_test.cpp notation_test.cpp plain_commands_test.cpp
  plain_test.cpp splitter_test.cpp USES warpmate_report)

find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
warpmate_test(reannotation SOURCES reannotation_test.cpp USES warpmate_report ${RAPIDCHECK_LIBRARY})
warpmate_test(selecting SOURCES opening_tree_test.cpp plain_game_test.cpp
  USES warpmate_openings warpmate_select)

# The parsers read whole blocks of bytes, so their tests run again under the sanitizers. Their own
# objects come first, so that the linker keeps the instrumented copies of inline functions.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
warpmate_test(parsers_asan USES fuzzed_parsers)
foreach(folder pgn notation game select)
  get_target_property(sources warpmate_${folder} SOURCES)
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/${folder}/)
  add_library(sanitized_${folder} OBJECT ${sources})
  target_link_libraries(sanitized_${folder} PRIVATE warpmate_${folder})
  target_compile_options(sanitized_${folder} PRIVATE ${sanitizers} -g1 -O0)
  target_sources(parsers_asan_test PRIVATE $<TARGET_OBJECTS:sanitized_${folder}>)
endforeach()
foreach(suite text selecting fuzz_corpus)
  target_sources(parsers_asan_test PRIVATE $<TARGET_OBJECTS:${suite}_test>)
  add_dependencies(parsers_asan_test ${suite}_test)
endforeach()
target_link_options(parsers_asan_test PRIVATE ${sanitizers})
# These spend their time in the rules, and would take most of a minute.
set_tests_properties(parsers_asan PROPERTIES
  ENVIRONMENT GTEST_FILTER=-San.*:DescriptiveMoves.*:PlainMoves.AreLegalAndRightlyMarked)

# The shared libarchive comes first, because the static one's writers need libxml2.
warpmate_test(archive SOURCES archive_test.cpp USES archive warpmate_io ${RAPIDCHECK_LIBRARY})
