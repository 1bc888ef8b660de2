warpmate_library(analysis SOURCES analyse.cpp benchmark.cpp judgement.cpp planner.cpp
  USES warpmate_backend)
