warpmate_library(pipeline
  SOURCES devices.cpp reorder_buffer.cpp runner.cpp searching.cpp
  USES warpmate_backend warpmate_gpu Threads::Threads)
