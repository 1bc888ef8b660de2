warpmate_library(pipeline
  SOURCES devices.cpp reader.cpp reorder_buffer.cpp runner.cpp searching.cpp
  USES warpmate_analysis warpmate_gpu warpmate_store Threads::Threads)
