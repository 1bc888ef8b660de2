warpmate_library(uci SOURCES backend.cpp engine.cpp process.cpp search.cpp
  USES warpmate_backend warpmate_io warpmate_notation)
