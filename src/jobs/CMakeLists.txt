warpmate_library(jobs
  SOURCES annotate.cpp convert.cpp evaluate.cpp merge.cpp report.cpp validate.cpp
    outputs.cpp plan.cpp resumption.cpp
  USES warpmate_pipeline warpmate_store warpmate_uci)
