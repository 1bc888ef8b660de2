warpmate_library(backend
  SOURCES allocation.cpp backend.cpp batch.cpp cpu.cpp cross_check.cpp cross_checked.cpp failover.cpp
    instruction_set.cpp scheduler.cpp self_play.cpp threads.cpp
  USES warpmate_engine warpmate_notation Threads::Threads)
# g++ 12 can crash on target attributes after a precompiled header.
set_source_files_properties(instruction_set.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
