#include "game/clocks.hpp"

#include <algorithm>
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

std::optional<WrittenClock> find_clock(const pgn::Token& token, std::string_view name = "clk") {
  constexpr double kLongest = 1e8;
  if (token.kind != pgn::Token::Kind::Comment) return std::nullopt;
  const std::optional<CommentCommand> command = find_command(token.text, name);
  if (!command) return std::nullopt;
  WrittenClock clock;
  for (std::string_view rest = command->value;; rest.remove_prefix(1)) {
    double field = 0;
    const auto [end, failure] = std::from_chars(rest.begin(), rest.end(), field);
    clock = {60 * clock.seconds + field, clock.fields + 1};
    rest = {end, rest.end()};
    // The sign of -0:00:01 is on a zero.
    if (failure != std::errc{} || std::signbit(field) || !(clock.seconds < kLongest))
      return std::nullopt;
    if (rest.empty()) return clock;
    if (rest.front() != ':') return std::nullopt;
  }
}

/// Whether a player's first clock is nearer to the allotted time as hours than as minutes.
bool starts_in_hours(const WrittenClock& clock, double allotted) {
  const std::optional<double> hours = clock.in_hours(1.1 * allotted + 60);
  return hours && *hours * clock.seconds < allotted * allotted;
}

/// Of the side that moves first, and then of the other.
using Controls = std::array<std::optional<TimeControl>, 2>;

void read_clocks(const pgn::Game& game, const Controls& controls, std::span<MoveTimes> times) {
  // Later periods and increments may take a clock this far past its start.
  constexpr double kMostAdded = 3600;
  std::array<std::optional<bool>, 2> shows_hours;
  walk_main_line(game, [&](std::size_t played, std::size_t at) {
    if (played == 0 || times[played - 1].after) return;
    const std::optional<WrittenClock> clock = find_clock(game.tokens[at]);
    if (!clock) return;
    const std::size_t side = (played - 1) % 2;
    const double allotted =
        controls[side] ? controls[side]->seconds + controls[side]->increment : 0;
    std::optional<bool>& is_in_hours = shows_hours[side];
    if (!is_in_hours) is_in_hours = starts_in_hours(*clock, allotted);
    // A digital clock changes to minutes and seconds near the end.
    const auto hours = *is_in_hours ? clock->in_hours(allotted + kMostAdded) : std::nullopt;
    is_in_hours = hours.has_value();
    times[played - 1].after = hours.value_or(clock->seconds);
  });
}

/// For the player of every other move, from the first of these.
void add_differences(const CheckedGame& game, std::optional<TimeControl> control,
                     std::span<MoveTimes> times) {
  MoveTimes& first = times.front();
  // There a clock starts only after the first move, and berserk costs half of it and the increment.
  const pgn::Tag* const site = game.written.find_tag("Site");
  const bool is_lichess = site != nullptr && site->value.find("lichess.org") != std::string::npos;
  if (is_lichess && control && control->seconds > 0 && first.after == control->seconds / 2)
    control = {*first.after, 0};
  if (control && first.after && game.start.move_number() == 1) first.before = control->seconds;
  for (std::size_t at = 0; at < times.size(); at += 2) {
    MoveTimes& move = times[at];
    if (at > 0) move.before = times[at - 2].after;
    if (!control || !move.before || !move.after) continue;
    const double spent = *move.before + control->increment - *move.after;
    // Otherwise time was added, by a new period or by an arbiter.
    if (spent > -1e-6) move.spent = std::max(spent, 0.0);
  }
  if (is_lichess && control && first.after == control->seconds) first.spent = 0;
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

std::vector<MoveTimes> read_times(const CheckedGame& game,
                                  const std::optional<TimeControl>& control) {
  const pgn::Game& written = game.written;
  const Color first = game.start.side_to_move();
  const Controls controls{time_control_of(written, first, control),
                          time_control_of(written, opponent(first), control)};
  std::vector<MoveTimes> times(game.moves.size());
  read_clocks(written, controls, times);
  for (std::size_t side = 0; side < std::min(controls.size(), times.size()); ++side)
    add_differences(game, controls[side], std::span(times).subspan(side));
  if (std::ranges::all_of(times, [](const MoveTimes& move) { return move.spent.has_value(); }))
    return times;
  walk_main_line(written, [&](std::size_t played, std::size_t at) {
    if (played == 0 || times[played - 1].spent) return;
    if (const auto elapsed = find_clock(written.tokens[at], "emt"))
      times[played - 1].spent = elapsed->seconds;
  });
  return times;
}

}  // namespace warpmate
