warpmate_library(game SOURCES checked_game.cpp replay.cpp USES warpmate_notation warpmate_pgn)
