# The real GPU back end, on a model of a card. These objects come before the libraries, so a program
# that links them takes nothing from the real runtime. They need no CUDA.
set(backend ${WARPMATE_BATCHING_SOURCES})
list(FILTER backend EXCLUDE REGEX perft)
add_library(job_model OBJECT card.cpp runtime.cpp search_cache.cpp ${backend})
target_include_directories(job_model PUBLIC ${PROJECT_SOURCE_DIR}/tools ${PROJECT_SOURCE_DIR}/cuda)
target_link_libraries(job_model PUBLIC warpmate_backend)
warpmate_precompile(job_model)

warpmate_tool(job_model SOURCES main.cpp host.cpp modelled_job.cpp
  USES job_model warpmate_analysis warpmate_game)
