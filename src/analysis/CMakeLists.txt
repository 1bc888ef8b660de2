warpmate_library(analysis SOURCES analyse.cpp benchmark.cpp judgement.cpp planner.cpp findings.cpp doubt.cpp
  USES warpmate_backend)
