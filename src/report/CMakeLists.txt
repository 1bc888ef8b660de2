warpmate_library(report
  SOURCES record.cpp student.cpp summary.cpp page/page.cpp page/page_game.cpp
    pgn/annotated_moves.cpp pgn/annotated_pgn.cpp pgn/movetext.cpp pgn/others_notes.cpp
    pgn/own_notes.cpp pgn/own_notes_format1.cpp pgn/remarks.cpp tables/columns.cpp
    tables/csv_row.cpp tables/duplicates.cpp tables/json_rows.cpp tables/opening_table.cpp
    tables/position_lines.cpp tables/puzzles.cpp tables/table.cpp tables/text_rows.cpp
    tables/annotated_games.cpp tables/evaluations.cpp
  USES warpmate_analysis warpmate_openings)

# The page's files become one string. page.html names the others as @NAME@.
foreach(file page.html pieces.svg style.css print.css)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${file})
  file(READ page/${file} ${file})
endforeach()
set(scripts "")
foreach(name dom tree board charts overview lists moves print game positions student themes puzzles
    solving worksheet main)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/script/${name}.js)
  file(READ page/script/${name}.js script)
  string(APPEND scripts "${script}")
endforeach()
string(CONFIGURE "${page.html}" page @ONLY)
configure_file(page/template.hpp.in page_template.hpp @ONLY)
target_include_directories(warpmate_report SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
