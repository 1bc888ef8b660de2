find_package(nlohmann_json REQUIRED)

warpmate_library(report
  SOURCES annotated_moves.cpp annotated_pgn.cpp comment_commands.cpp game_report.cpp json_rows.cpp
    movetext.cpp openings.cpp page.cpp players.cpp row.cpp summary.cpp tables.cpp text_rows.cpp
  USES warpmate_analysis warpmate_engine warpmate_game)
target_link_libraries(warpmate_report PRIVATE nlohmann_json::nlohmann_json)

# The files in page/ become one string. page.html names the others as @NAME@.
foreach(file pieces.svg style.css dom.js overview.js lists.js board.js game.js main.js page.html)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${file})
  file(READ page/${file} ${file})
endforeach()
string(CONFIGURE "${page.html}" page @ONLY)
configure_file(page/template.hpp.in page_template.hpp @ONLY)
target_include_directories(warpmate_report SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
