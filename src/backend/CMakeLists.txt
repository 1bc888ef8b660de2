warpmate_library(backend SOURCES batch.cpp cpu.cpp instruction_set.cpp
  USES warpmate_engine Threads::Threads)
