warpmate_library(backend
  SOURCES batch.cpp cpu.cpp cross_check.cpp failover.cpp instruction_set.cpp self_play.cpp
  USES warpmate_engine warpmate_notation Threads::Threads)
# g++ 12 can crash on target attributes after a precompiled header.
set_source_files_properties(instruction_set.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
