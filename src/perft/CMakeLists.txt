warpmate_library(perft
  SOURCES count_text.cpp cpu_counter.cpp cross_check.cpp
    engine_answer.cpp engine_perft.cpp move_rules.cpp run.cpp work.cpp
    statistics.cpp suite.cpp suite_json.cpp suite_text.cpp suite_report.cpp
  USES warpmate_backend warpmate_game warpmate_uci)
target_link_libraries(warpmate_perft PRIVATE nlohmann_json::nlohmann_json)

warpmate_vector_code(perft leaves.cpp two_plies_baseline)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  warpmate_vector_code(perft leaves.cpp two_plies_avx2 ${avx2_flags})
  # Tuned for the oldest processor that can run it. With generic tuning it is a quarter slower.
  warpmate_vector_code(perft leaves.cpp two_plies_avx512 ${avx2_flags} -mavx512bw -mavx512dq
    -mavx512vl -mavx512vbmi2 -mavx512vpopcntdq -mtune=icelake-server)
endif()
