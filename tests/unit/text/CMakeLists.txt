warpmate_test(text SOURCES notation_test.cpp plain_test.cpp splitter_test.cpp
  USES warpmate_report)

find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
warpmate_test(reannotation SOURCES reannotation_test.cpp USES warpmate_report ${RAPIDCHECK_LIBRARY})
warpmate_test(selecting SOURCES opening_tree_test.cpp plain_game_test.cpp USES warpmate_game)
# The shared libarchive comes first, because the static one's writers need libxml2.
warpmate_test(archive SOURCES archive_test.cpp USES archive warpmate_io ${RAPIDCHECK_LIBRARY})
