#include "report/student.hpp"

#include <algorithm>
#include <stdexcept>

#include "game/facts/tags.hpp"

namespace warpmate {

Student::Student(std::string_view name) : name_(name) {
  if (name_.is_empty()) throw std::invalid_argument("--student needs a player's name");
}

bool Student::is_named_exactly(const pgn::Game& game) const {
  return name_.is_all_of(player_of(game, Color::White)) ||
         name_.is_all_of(player_of(game, Color::Black));
}

std::optional<Color> Student::color_in(const pgn::Game& game) const {
  const auto fits = [this](const PlayerName& player) {
    return is_exact_ ? name_.is_all_of(player) : name_.is_words_of(player);
  };
  const PlayerName white = player_of(game, Color::White);
  const PlayerName black = player_of(game, Color::Black);
  const bool is_white = fits(white);
  if (fits(black) && (!is_white || black.words().size() < white.words().size()))
    return Color::Black;
  return is_white ? std::optional(Color::White) : std::nullopt;
}

StudentTotals student_totals_of(const GameRecord& game) {
  using pgn::Result;
  const bool is_white = game.student == Color::White;
  const Performance& overall = game.performances[index_of(*game.student)].front();
  const auto marked = [&](Mark mark) -> std::uint64_t {
    return std::ranges::count_if(game.moves, [&](const MoveRecord& move) {
      return move.facts.mark == mark && move.before.side_to_move() == game.student;
    });
  };
  return {.games = 1,
          .wins = game.result == (is_white ? Result::WhiteWins : Result::BlackWins),
          .draws = game.result == Result::Draw,
          .losses = game.result == (is_white ? Result::BlackWins : Result::WhiteWins),
          .rated_games = static_cast<std::uint64_t>(overall.games),
          .accuracy = static_cast<std::uint64_t>(overall.accuracy),
          .inaccuracies = marked(Mark::Inaccuracy),
          .mistakes = marked(Mark::Mistake),
          .blunders = marked(Mark::Blunder)};
}

}  // namespace warpmate
