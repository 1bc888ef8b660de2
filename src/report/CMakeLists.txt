warpmate_library(report
  SOURCES annotated_moves.cpp annotated_pgn.cpp columns.cpp csv_row.cpp json_rows.cpp
    movetext.cpp openings.cpp others_notes.cpp
    own_notes.cpp own_notes_format1.cpp page.cpp page_game.cpp puzzles.cpp record.cpp remarks.cpp
    student.cpp summary.cpp table.cpp text_rows.cpp
    duplicates.cpp opening_table.cpp polyglot.cpp position_lines.cpp
  USES warpmate_analysis warpmate_engine warpmate_game)

# The files in page/ become one string. page.html names the others as @NAME@.
set(scripts "")
foreach(file page.html pieces.svg style.css print.css dom.js tree.js board.js charts.js overview.js
    lists.js moves.js print.js game.js positions.js student.js themes.js puzzles.js solving.js
    worksheet.js main.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${file})
  file(READ page/${file} ${file})
  if(file MATCHES "[.]js$")
    string(APPEND scripts "${${file}}")
  endif()
endforeach()
string(CONFIGURE "${page.html}" page @ONLY)
configure_file(page/template.hpp.in page_template.hpp @ONLY)

set(openings_file ${PROJECT_SOURCE_DIR}/data/openings.tsv)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${openings_file})
file(READ ${openings_file} openings)
configure_file(built_in_openings.hpp.in built_in_openings.hpp @ONLY)
target_include_directories(warpmate_report SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
