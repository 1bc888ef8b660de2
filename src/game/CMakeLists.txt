warpmate_library(game
  SOURCES algebraic.cpp checked_game.cpp descriptive_line.cpp plain_moves.cpp position_line.cpp
    repair.cpp replay.cpp result_signal.cpp spellings.cpp tag_edits.cpp test_position.cpp
    variant.cpp
    facts/clocks.cpp facts/commands.cpp facts/dates.cpp facts/evals.cpp facts/match_comments.cpp
    facts/outcome.cpp facts/player_names.cpp facts/tags.cpp facts/time_control.cpp
  USES warpmate_notation warpmate_pgn external::utf8proc)
