warpmate_library(select
  SOURCES board_search.cpp criteria.cpp repeats.cpp sample.cpp selection.cpp tag_comparison.cpp
    tag_list.cpp tag_tests.cpp
  USES warpmate_game external::RE2)
