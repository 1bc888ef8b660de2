// The comments that the programs which run engine matches write after each move.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "pgn/game.hpp"

namespace warpmate {

/// A quick test that rules out most games.
bool may_have_match_comments(const pgn::Game& game);

/// Another, which rules out a comment that holds only commands, laid out as Lichess does it.
constexpr bool may_be_match_comment(std::string_view comment) {
  return comment.size() < 4 || comment[1] != '[' || comment[comment.size() - 2] != ']';
}

/// What follows `name`, such as "wv=" in TCEC's "d=27, tl=1591580, wv=0.02,".
std::optional<std::string_view> find_field(std::string_view comment, std::string_view name);

/// "+0.30/18 0.9s", as Cute Chess and Fastchess write it, or OpenBench's "+0.30 17/28 583 363004".
struct ScoreComment {
  std::string score;              // from the mover's side, if it is a score
  std::optional<double> seconds;  // that the move took
};
std::optional<ScoreComment> read_score_comment(std::string_view comment);

/// Whether it says that the move came from the match's opening book, and was no player's choice.
bool is_book_comment(std::string_view comment);

}  // namespace warpmate
