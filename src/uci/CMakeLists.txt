warpmate_library(uci
  SOURCES client/backend.cpp client/engine.cpp client/info.cpp client/process.cpp client/search.cpp
  USES warpmate_backend warpmate_io warpmate_notation)
warpmate_library(server
  SOURCES server/server.cpp server/searcher.cpp
  USES warpmate_analysis warpmate_perft)
warpmate_optimise_lightly(warpmate_uci warpmate_server)
