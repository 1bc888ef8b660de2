warpmate_library(api SOURCES annotator.cpp game.cpp perft.cpp pgn_files.cpp USES warpmate_jobs)
warpmate_optimise_lightly(warpmate_api)
