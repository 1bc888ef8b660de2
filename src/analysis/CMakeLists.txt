warpmate_library(analysis
  SOURCES analyse.cpp assessment.cpp benchmark.cpp doubt.cpp game_analysis.cpp good_moves.cpp
    judgement.cpp planner.cpp puzzles.cpp reasons.cpp scored_game.cpp single_search.cpp tactics.cpp
  USES warpmate_backend)
target_include_directories(warpmate_analysis PUBLIC ${PROJECT_SOURCE_DIR}/src)

set(book ${PROJECT_SOURCE_DIR}/data/book/warpmate.book)
target_sources(warpmate_analysis PRIVATE book_file.cpp embedded_book.cpp eval_book.cpp)
set_source_files_properties(embedded_book.cpp PROPERTIES
  COMPILE_DEFINITIONS WARPMATE_BOOK_FILE="${book}"
  OBJECT_DEPENDS ${book})
