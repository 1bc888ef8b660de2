warpmate_library(backend
  SOURCES batch.cpp cpu.cpp cross_check.cpp fleet.cpp instruction_set.cpp self_play.cpp
  USES warpmate_engine warpmate_notation Threads::Threads)
