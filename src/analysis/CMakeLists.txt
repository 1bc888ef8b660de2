warpmate_library(analysis SOURCES analyse.cpp judgement.cpp planner.cpp USES warpmate_backend)
