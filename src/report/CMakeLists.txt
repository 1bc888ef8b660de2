find_package(nlohmann_json REQUIRED)

warpmate_library(report
  SOURCES annotated_moves.cpp annotated_pgn.cpp comment_commands.cpp json_rows.cpp text_rows.cpp
  USES warpmate_analysis warpmate_engine warpmate_game)
target_link_libraries(warpmate_report PRIVATE nlohmann_json::nlohmann_json)
