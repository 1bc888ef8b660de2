find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY NAMES libutf8proc.a utf8proc REQUIRED)
find_path(RE2_INCLUDE_DIR re2/re2.h REQUIRED)
find_library(RE2_LIBRARY NAMES libre2.a re2 REQUIRED)

warpmate_library(game
  SOURCES algebraic.cpp checked_game.cpp dates.cpp descriptive_line.cpp opening_tree.cpp
    outcome.cpp plain_moves.cpp
    player_names.cpp position_line.cpp repair.cpp repeats.cpp replay.cpp result_signal.cpp
    selection.cpp tags.cpp variant.cpp
    clocks.cpp commands.cpp evals.cpp time_control.cpp
    board_search.cpp criteria.cpp sample.cpp tag_comparison.cpp tag_list.cpp tag_tests.cpp
    test_position.cpp
  USES warpmate_notation warpmate_pgn ${UTF8PROC_LIBRARY} ${RE2_LIBRARY})
target_include_directories(warpmate_game SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR} ${RE2_INCLUDE_DIR})
