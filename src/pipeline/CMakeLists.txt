warpmate_library(pipeline
  SOURCES devices.cpp reader.cpp runner.cpp totals.cpp reorder_buffer.cpp
  USES warpmate_analysis warpmate_gpu warpmate_report Threads::Threads)
