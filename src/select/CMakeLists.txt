warpmate_library(select
  SOURCES aliases.cpp board_search.cpp criteria.cpp repeats.cpp sample.cpp selection.cpp
    sort_order.cpp tag_comparison.cpp tag_list.cpp tag_tests.cpp
  USES warpmate_game external::RE2)
