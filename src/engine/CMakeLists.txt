warpmate_library(engine SOURCES embedded_network.cpp network_file.cpp perft.cpp USES external::zlib)

set(network ${PROJECT_SOURCE_DIR}/data/network/warpmate.nnue)
set_source_files_properties(embedded_network.cpp PROPERTIES
  COMPILE_DEFINITIONS WARPMATE_NETWORK_FILE="${network}"
  OBJECT_DEPENDS ${network})
