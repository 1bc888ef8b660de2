warpmate_test(text SOURCES notation_test.cpp plain_test.cpp splitter_test.cpp
  USES warpmate_pipeline)

find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
warpmate_test(archive SOURCES archive_test.cpp USES warpmate_io ${RAPIDCHECK_LIBRARY})
