warpmate_library(server SOURCES server.cpp thinker.cpp USES warpmate_analysis warpmate_perft)
