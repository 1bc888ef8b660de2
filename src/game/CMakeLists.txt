warpmate_library(game SOURCES algebraic.cpp checked_game.cpp descriptive_line.cpp outcome.cpp plain_moves.cpp
  repair.cpp repeats.cpp replay.cpp selection.cpp tags.cpp
  USES warpmate_notation warpmate_pgn)
