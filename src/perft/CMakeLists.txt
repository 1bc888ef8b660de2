warpmate_library(perft
  SOURCES count_text.cpp cpu_counter.cpp cross_check.cpp
    engine_answer.cpp engine_perft.cpp move_rules.cpp plan.cpp run.cpp
    statistics.cpp suite.cpp suite_json.cpp suite_text.cpp suite_report.cpp
  USES warpmate_backend warpmate_game warpmate_uci)
target_link_libraries(warpmate_perft PRIVATE nlohmann_json::nlohmann_json)

# Always optimised, because leaves.cpp relies on inlining.
function(warpmate_leaves kind)
  add_library(leaves_${kind} OBJECT leaves.cpp)
  target_link_libraries(leaves_${kind} PRIVATE warpmate_core warpmate_io)
  target_compile_definitions(leaves_${kind} PRIVATE WARPMATE_LEAVES=two_plies_${kind})
  target_compile_options(leaves_${kind} PRIVATE -O3 ${ARGN})
  target_sources(warpmate_perft PRIVATE $<TARGET_OBJECTS:leaves_${kind}>)
  set_property(GLOBAL APPEND PROPERTY WARPMATE_LEAVES $<TARGET_OBJECTS:leaves_${kind}>)
endfunction()

warpmate_leaves(baseline)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(avx2 -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt)
  warpmate_leaves(avx2 ${avx2})
  warpmate_leaves(avx512 ${avx2} -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi2
    -mavx512vpopcntdq)
endif()
