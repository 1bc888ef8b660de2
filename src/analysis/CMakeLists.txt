warpmate_library(analysis
  SOURCES analyse.cpp assessment.cpp benchmark.cpp doubt.cpp findings.cpp judgement.cpp planner.cpp praise.cpp
    probing.cpp puzzles.cpp reasons.cpp tactics.cpp
  USES warpmate_backend)
