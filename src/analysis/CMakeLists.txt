warpmate_library(analysis
  SOURCES analyse.cpp assessment.cpp benchmark.cpp candidates.cpp confirming.cpp doubt.cpp
    effort.cpp eval_planner.cpp game_analysis.cpp good_moves.cpp hints.cpp judgement.cpp
    line_search.cpp marks.cpp reason_finder.cpp scored_game.cpp single_search.cpp
    eval_book/embedded.cpp eval_book/eval_book.cpp eval_book/file.cpp puzzles/puzzles.cpp
    puzzles/rules.cpp puzzles/solution_search.cpp reasons/achievements.cpp reasons/board.cpp
    reasons/causes.cpp reasons/endings.cpp reasons/king_achievements.cpp reasons/material.cpp
    reasons/move_achievements.cpp reasons/patterns.cpp reasons/phrases.cpp reasons/praise.cpp
    reasons/reason.cpp reasons/sacrifice.cpp reasons/structure_achievements.cpp
    reasons/tactics.cpp reasons/variation.cpp reasons/wording.cpp syzygy/fathom.cpp
    syzygy/table_files.cpp syzygy/tablebases.cpp
  USES warpmate_backend ${CMAKE_DL_LIBS})

set(book ${PROJECT_SOURCE_DIR}/data/book/warpmate.book)
set_source_files_properties(eval_book/embedded.cpp PROPERTIES
  COMPILE_DEFINITIONS WARPMATE_BOOK_FILE="${book}"
  OBJECT_DEPENDS ${book})
