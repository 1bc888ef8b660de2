warpmate_library(report
  SOURCES annotated_moves.cpp annotated_pgn.cpp columns.cpp json_rows.cpp movetext.cpp openings.cpp
    own_notes.cpp page.cpp record.cpp summary.cpp table.cpp text_rows.cpp
    duplicates.cpp opening_table.cpp polyglot.cpp position_lines.cpp
  USES warpmate_analysis warpmate_engine warpmate_game)

# The files in page/ become one string. page.html names the others as @NAME@.
foreach(file pieces.svg style.css dom.js overview.js lists.js board.js game.js main.js page.html)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${file})
  file(READ page/${file} ${file})
endforeach()
string(CONFIGURE "${page.html}" page @ONLY)
configure_file(page/template.hpp.in page_template.hpp @ONLY)
target_include_directories(warpmate_report SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
