find_package(nlohmann_json REQUIRED)

warpmate_library(pipeline
  SOURCES annotate_job.cpp checkpoint.cpp devices.cpp evaluate_job.cpp merge_job.cpp outputs.cpp
    part.cpp plan.cpp reader.cpp resumption.cpp runner.cpp text_jobs.cpp totals.cpp window.cpp
  USES warpmate_analysis warpmate_gpu warpmate_report warpmate_uci Threads::Threads)
target_link_libraries(warpmate_pipeline PRIVATE nlohmann_json::nlohmann_json)
