warpmate_library(engine
  SOURCES embedded_large_network.cpp embedded_network.cpp large_file.cpp loaded_networks.cpp
    network_file.cpp perft.cpp
  USES external::zlib)

set(network ${PROJECT_SOURCE_DIR}/data/network/warpmate.nnue)
set_source_files_properties(embedded_network.cpp PROPERTIES
  COMPILE_DEFINITIONS WARPMATE_NETWORK_FILE="${network}"
  OBJECT_DEPENDS ${network})
set_source_files_properties(embedded_large_network.cpp PROPERTIES
  COMPILE_DEFINITIONS WARPMATE_LARGE_NETWORK_FILE="${large_network}"
  OBJECT_DEPENDS ${large_network})

if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(avx512 ${avx2_flags} -mavx512bw -mavx512vl)
  warpmate_vector_code(engine large_vectors.cpp evaluate_with_avx2 ${avx2_flags})
  warpmate_vector_code(engine large_vectors.cpp evaluate_with_avx512 ${avx512})
  warpmate_vector_code(engine large_vectors.cpp evaluate_with_vnni ${avx512} -mavx512vnni)
endif()
