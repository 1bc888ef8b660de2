warpmate_test(text SOURCES notation_test.cpp plain_test.cpp splitter_test.cpp
  USES warpmate_pipeline)
