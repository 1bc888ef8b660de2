warpmate_library(analysis
  SOURCES analyse.cpp assessment.cpp benchmark.cpp doubt.cpp game_analysis.cpp good_moves.cpp
    judgement.cpp planner.cpp puzzles.cpp reasons.cpp scored_game.cpp single_search.cpp tactics.cpp
  USES warpmate_backend)
