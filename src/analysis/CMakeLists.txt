warpmate_library(analysis
  SOURCES analyse.cpp assessment.cpp benchmark.cpp confirming.cpp doubt.cpp effort.cpp game_analysis.cpp good_moves.cpp
    hints.cpp judgement.cpp marks.cpp planner.cpp puzzles.cpp reason_finder.cpp scored_game.cpp
    candidates.cpp line_search.cpp puzzle_rules.cpp single_search.cpp solution_search.cpp
    reasons/achievements.cpp reasons/board.cpp reasons/causes.cpp reasons/endings.cpp
    reasons/king_achievements.cpp reasons/material.cpp reasons/move_achievements.cpp
    reasons/patterns.cpp reasons/phrases.cpp reasons/praise.cpp reasons/reason.cpp
    reasons/sacrifice.cpp reasons/structure_achievements.cpp reasons/tactics.cpp
    reasons/variation.cpp reasons/wording.cpp
  USES warpmate_backend)
target_include_directories(warpmate_analysis PUBLIC ${PROJECT_SOURCE_DIR}/src)

set(book ${PROJECT_SOURCE_DIR}/data/book/warpmate.book)
target_sources(warpmate_analysis PRIVATE book_file.cpp embedded_book.cpp eval_book.cpp
  fathom.cpp table_files.cpp tablebases.cpp)
target_link_libraries(warpmate_analysis PUBLIC ${CMAKE_DL_LIBS})
set_source_files_properties(embedded_book.cpp PROPERTIES
  COMPILE_DEFINITIONS WARPMATE_BOOK_FILE="${book}"
  OBJECT_DEPENDS ${book})
