warpmate_library(jobs
  SOURCES annotate.cpp annotation.cpp book.cpp convert.cpp evaluate.cpp evaluation_output.cpp
    merge.cpp network.cpp
    report.cpp selftest.cpp shards.cpp supply.cpp validate.cpp curating/best_copies.cpp
    curating/sorting.cpp curating/splitting.cpp curating/tag_changes.cpp
    pass/counting.cpp pass/delivery.cpp pass/eval_notices.cpp
    pass/files.cpp pass/intake.cpp pass/outputs.cpp pass/pass.cpp pass/reader.cpp
    pass/replaced_input.cpp pass/resumption.cpp perft/count.cpp perft/perft.cpp perft/suites.cpp
  USES warpmate_perft warpmate_pipeline warpmate_select warpmate_store warpmate_uci)
warpmate_optimise_lightly(warpmate_jobs)
