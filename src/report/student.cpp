#include "report/student.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "game/player_names.hpp"

namespace warpmate {
namespace {

std::vector<std::string> sorted_words(std::string_view name) {
  std::vector<std::string> words = words_of_name(name);
  std::ranges::sort(words);
  return words;
}

}  // namespace

Student::Student(std::string_view name) : words_(sorted_words(name)) {
  if (words_.empty()) throw std::invalid_argument("--student needs a player's name");
}

std::optional<Color> Student::color_in(const pgn::Game& game) const {
  const std::vector<std::string> white = sorted_words(game.tag_value("White").value_or(""));
  const std::vector<std::string> black = sorted_words(game.tag_value("Black").value_or(""));
  const bool is_white = std::ranges::includes(white, words_);
  if (std::ranges::includes(black, words_) && (!is_white || black.size() < white.size()))
    return Color::Black;
  return is_white ? std::optional(Color::White) : std::nullopt;
}

std::string Student::key() const { return fmt::to_string(fmt::join(words_, " ")); }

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
