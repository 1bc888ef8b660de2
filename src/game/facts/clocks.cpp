#include "game/facts/clocks.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "game/facts/commands.hpp"
#include "game/facts/match_comments.hpp"
#include "game/facts/plain_commands.hpp"
#include "game/facts/tags.hpp"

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

std::optional<WrittenClock> read_clock(std::string_view text) {
  constexpr double kLongest = 1e8;
  WrittenClock clock;
  for (std::string_view rest = text;; rest.remove_prefix(1)) {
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

/// The letter is part of a command's name, and of no move or eval.
bool may_have_command(const pgn::Game& game, char letter) {
  return game.movetext.empty() || game.movetext.find(letter) != std::string_view::npos;
}

std::optional<WrittenClock> find_time(const pgn::Token& token, std::string_view name) {
  if (token.kind != pgn::Token::Kind::Comment) return std::nullopt;
  const std::optional<CommentCommand> command = find_command(token.text, name);
  return command ? read_clock(command->value) : std::nullopt;
}

std::optional<WrittenClock> find_clock(const pgn::Token& token) {
  if (token.kind != pgn::Token::Kind::Comment) return std::nullopt;
  const PlainCommands plain(token.text);
  if (!plain.is_plain) return find_time(token, "clk");
  if (!plain.seconds) return std::nullopt;
  return WrittenClock{static_cast<double>(*plain.seconds), 3};
}

/// TCEC's milliseconds or "01:54:13", or Fastchess's "59.1s".
std::optional<double> seconds_in_field(std::string_view comment, std::string_view name) {
  std::string_view value = find_field(comment, name).value_or("");
  const bool is_in_seconds = value.ends_with('s');
  if (is_in_seconds) value.remove_suffix(1);
  const std::optional<WrittenClock> clock = read_clock(value);
  if (!clock) return std::nullopt;
  return is_in_seconds || clock->fields > 1 ? clock->seconds : clock->seconds / 1000;
}

void read_match_times(const pgn::Game& game, std::span<MoveTimes> times) {
  walk_main_line(game, [&](std::size_t played, std::size_t at) {
    const pgn::Token& token = game.tokens[at];
    if (played == 0 || token.kind != pgn::Token::Kind::Comment || !may_be_match_comment(token.text))
      return;
    MoveTimes& move = times[played - 1];
    if (!move.after) move.after = seconds_in_field(token.text, "tl=");
    if (!move.spent) move.spent = seconds_in_field(token.text, "mt=");
    if (move.spent) return;
    if (const std::optional<ScoreComment> found = read_score_comment(token.text))
      move.spent = found->seconds;
  });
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

/// Only Lichess's arenas allow berserk. Their names are free, but those of other events are not.
bool may_be_arena(const pgn::Game& game) {
  const std::string event = pgn::folded(known_value(game, "Event"));
  return !event.ends_with(" game") && event.find("swiss") == std::string::npos;
}

/// On Lichess, berserk costs the increment. It also costs half the clock, unless that is less than
/// 40 increments, as at 1+2. It then shows only in a clock that never rises.
bool went_berserk(const pgn::Game& game, const TimeControl& control,
                  std::span<const MoveTimes> times) {
  constexpr std::size_t kLeastPlies = 5;
  if (control.seconds == 0) return false;
  if (times.front().after == control.seconds / 2) return true;
  if (control.seconds >= 40 * control.increment || times.front().after != control.seconds ||
      times.size() < kLeastPlies)
    return false;
  for (std::size_t at = 2; at < times.size(); at += 2) {
    if (!times[at].after || times[at].after > times[at - 2].after) return false;
  }
  return may_be_arena(game);
}

/// For the player of every other move, from the first of these, which has that number.
void add_differences(const CheckedGame& game, std::optional<TimeControl> control,
                     std::span<MoveTimes> times, int move_number) {
  MoveTimes& first = times.front();
  const pgn::Tag* const site = game.written.find_tag("Site");
  const bool is_lichess = site != nullptr && site->value.find("lichess.org") != std::string::npos;
  if (is_lichess && control && went_berserk(game.written, *control, times))
    control = TimeControl{first.after.value_or(0), 0};
  if (control && first.after && game.start.move_number() == 1) first.before = control->seconds;
  // As in a daily game.
  const bool starts_afresh = control && control->moves == 1 && control->later.empty();
  for (std::size_t at = 0; at < times.size(); at += 2, ++move_number) {
    MoveTimes& move = times[at];
    if (at > 0) move.before = times[at - 2].after;
    if (!control || !move.before || !move.after) continue;
    if (starts_afresh) move.before = control->seconds;
    const std::optional<double> gain = control->gain_at(move_number);
    if (!gain || move.spent) continue;
    const double spent = *move.before + *gain - *move.after;
    // Otherwise time was added, by a new period or by an arbiter.
    if (spent > -1e-6) move.spent = std::max(spent, 0.0);
  }
  // There a clock starts only after the first move.
  if (is_lichess && control && first.after == control->seconds) first.spent = 0;
}

}  // namespace

std::optional<FirstClock> first_clock(const pgn::Game& game) {
  if (!may_have_command(game, 'k')) return std::nullopt;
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
  std::vector<MoveTimes> times(game.moves.size());
  if (written.tokens.size() == times.size()) return times;
  const Color first = game.start.side_to_move();
  const Controls controls{time_control_of(written, first, control),
                          time_control_of(written, opponent(first), control)};
  if (may_have_command(written, 'k')) read_clocks(written, controls, times);
  if (std::ranges::none_of(times, [](const MoveTimes& move) { return move.after.has_value(); }) &&
      may_have_match_comments(written))
    read_match_times(written, times);
  for (std::size_t side = 0; side < std::min(controls.size(), times.size()); ++side) {
    const bool is_next_move = side == 1 && first == Color::Black;
    add_differences(game, controls[side], std::span(times).subspan(side),
                    game.start.move_number() + (is_next_move ? 1 : 0));
  }
  if (!may_have_command(written, 'm')) return times;
  walk_main_line(written, [&](std::size_t played, std::size_t at) {
    if (played == 0 || times[played - 1].spent) return;
    if (const auto elapsed = find_time(written.tokens[at], "emt"))
      times[played - 1].spent = elapsed->seconds;
  });
  return times;
}

}  // namespace warpmate
