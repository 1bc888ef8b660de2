warpmate_library(uci SOURCES engine.cpp process.cpp USES warpmate_io warpmate_notation)
