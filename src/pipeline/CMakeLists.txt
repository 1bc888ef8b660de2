warpmate_library(pipeline SOURCES devices.cpp jobs.cpp reader.cpp runner.cpp window.cpp
  USES warpmate_analysis warpmate_gpu warpmate_report warpmate_uci Threads::Threads)
