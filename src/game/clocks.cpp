#include "game/clocks.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "game/commands.hpp"

namespace warpmate {
namespace {

struct WrittenClock {
  double seconds = 0;
  int fields = 0;

  /// As hours and minutes, where that fits into the time that a player may have.
  [[nodiscard]] std::optional<double> in_hours(double most) const {
    const bool fits = fields == 2 && seconds == std::trunc(seconds) && 60 * seconds <= most;
    return fits ? std::optional(60 * seconds) : std::nullopt;
  }
};

std::optional<WrittenClock> find_clock(const pgn::Token& token) {
  constexpr double kLongest = 1e8;
  if (token.kind != pgn::Token::Kind::Comment) return std::nullopt;
  const std::optional<CommentCommand> command = find_command(token.text, "clk");
  if (!command) return std::nullopt;
  WrittenClock clock;
  for (std::string_view rest = command->value;; rest.remove_prefix(1)) {
    double field = 0;
    const auto [end, failure] = std::from_chars(rest.begin(), rest.end(), field);
    clock = {60 * clock.seconds + field, clock.fields + 1};
    rest = {end, rest.end()};
    if (failure != std::errc{} || !(field >= 0 && clock.seconds < kLongest)) return std::nullopt;
    if (rest.empty()) return clock;
    if (rest.front() != ':') return std::nullopt;
  }
}

/// Whether a player's first clock is nearer to the allotted time as hours than as minutes.
bool starts_in_hours(const WrittenClock& clock, double allotted) {
  const std::optional<double> hours = clock.in_hours(1.1 * allotted + 60);
  return hours && *hours * clock.seconds < allotted * allotted;
}

}  // namespace

std::optional<FirstClock> first_clock(const pgn::Game& game) {
  std::size_t plies = 0;
  for (const pgn::Token& token : game.tokens) {
    plies += token.kind == pgn::Token::Kind::Move ? 1 : 0;
    if (const auto clock = find_clock(token)) return FirstClock{clock->seconds, plies};
  }
  return std::nullopt;
}

std::vector<std::optional<double>> read_clocks(const pgn::Game& game, std::size_t plies,
                                               std::optional<double> allotted) {
  // Later periods and increments may take a clock this far past its start.
  constexpr double kMostAdded = 3600;
  std::vector<std::optional<double>> clocks(plies);
  std::array<std::optional<bool>, 2> shows_hours;
  walk_main_line(game, [&](std::size_t played, std::size_t at) {
    if (played == 0 || clocks[played - 1]) return;
    const std::optional<WrittenClock> clock = find_clock(game.tokens[at]);
    if (!clock) return;
    std::optional<bool>& is_in_hours = shows_hours[played % 2];
    if (!is_in_hours) is_in_hours = allotted && starts_in_hours(*clock, *allotted);
    // A digital clock changes to minutes and seconds near the end.
    const auto hours = *is_in_hours ? clock->in_hours(*allotted + kMostAdded) : std::nullopt;
    is_in_hours = hours.has_value();
    clocks[played - 1] = hours.value_or(clock->seconds);
  });
  return clocks;
}

}  // namespace warpmate
