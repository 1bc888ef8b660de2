warpmate_library(analysis
  SOURCES analyse.cpp benchmark.cpp doubt.cpp findings.cpp judgement.cpp planner.cpp praise.cpp
    probing.cpp puzzles.cpp reasons.cpp story.cpp tactics.cpp
  USES warpmate_backend)
