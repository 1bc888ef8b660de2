warpmate_library(pipeline
  SOURCES devices.cpp reader.cpp runner.cpp totals.cpp window.cpp
  USES warpmate_analysis warpmate_gpu warpmate_report Threads::Threads)
