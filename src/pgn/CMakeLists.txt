warpmate_library(pgn
  SOURCES boundary.cpp diagnostics.cpp foreign.cpp game.cpp lexer.cpp parser.cpp
    plain_game.cpp plain_words.cpp splitter.cpp symbols.cpp text.cpp writer.cpp
  USES warpmate_io)

target_sources(warpmate_pgn PRIVATE json_records.cpp site_export.cpp)
target_link_libraries(warpmate_pgn PRIVATE nlohmann_json::nlohmann_json)
# In one file with the lexer, the JSON library would use up the compiler's allowance for inlining.
set_source_files_properties(site_export.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
