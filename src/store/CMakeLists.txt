warpmate_library(store
  SOURCES checkpoint.cpp part.cpp search_facts.cpp settings.cpp summary_log.cpp totals.cpp
    version1.cpp version2_page.cpp perft_checkpoint.cpp
  USES warpmate_perft warpmate_report)
target_link_libraries(warpmate_store PRIVATE nlohmann_json::nlohmann_json)
warpmate_optimise_lightly(warpmate_store)
