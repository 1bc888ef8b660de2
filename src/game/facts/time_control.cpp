#include "game/facts/time_control.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <string>

#include "game/facts/clocks.hpp"
#include "notation/names.hpp"
#include "pgn/text.hpp"

namespace warpmate {
namespace {

constexpr double kMinute = 60;
constexpr double kHour = 3600;
constexpr double kDay = 86'400;

using Words = std::initializer_list<std::string_view>;

bool is_lower_case(char c) { return c >= 'a' && c <= 'z'; }

/// The text is in lower case, and any byte beyond ASCII may be part of a letter.
bool continues_word(char c) { return is_lower_case(c) || (c & 0x80) != 0; }

struct Duration {
  double number;
  double unit = 0;  // in seconds; 0 where none is written

  [[nodiscard]] double seconds() const { return unit > 0 ? number * unit : number; }
};

/// What the text alone says.
struct WrittenControl {
  enum class Base : std::uint8_t {
    Certain,
    SecondsByStandard,  // though organisers write minutes in the same way
    SecondsOrMinutes,
  };

  TimeControl control;
  Base base = Base::Certain;

  [[nodiscard]] TimeControl in_minutes() const {
    return {kMinute * control.seconds, control.increment, control.moves, control.later};
  }
};

/// Reads text in lower case: [NAME:] [MOVES/] BASE [+ INCREMENT] [DELAY] [later periods].
class ControlReader {
 public:
  explicit ControlReader(std::string_view text) : rest_(text) {}

  std::optional<WrittenControl> read() {
    const bool is_american = rest_.find("sd/") != std::string_view::npos;
    const bool is_named = take({"bullet", "blitz", "rapid", "standard", "classical"});
    if (is_named) take({":", "-"});
    bool counts_minutes = take({"game/", "game in", "g/", "g", "sd/"}) || is_american;
    if (!take_leading_moves()) return std::nullopt;
    std::optional<Duration> base = take_base();
    if (!base) return std::nullopt;
    skip_fillers();
    const int moves = moves_;
    counts_minutes = counts_minutes || rest_.starts_with('|');
    if (counts_minutes && base->unit == 0) base->unit = kMinute;
    const Duration increment = take_increment();
    if (!is_at_end()) return std::nullopt;

    const auto to_milliseconds = [](Duration time) {
      return std::round(1e3 * time.seconds()) / 1e3;
    };
    WrittenControl written{{to_milliseconds(*base), to_milliseconds(increment), moves}};
    if (has_read_later_period_) written.control.later.push_back({0, written.control.increment});
    if (base->unit == 0) {
      const bool is_standard = !is_named && !has_colon_ && increment.unit == 0;
      written.base = is_standard ? WrittenControl::Base::SecondsByStandard
                                 : WrittenControl::Base::SecondsOrMinutes;
    }
    return written;
  }

  /// After `read`: the periods that follow a colon, as the PGN standard writes them.
  void add_later_periods(TimeControl& control) const {
    constexpr std::size_t kMostPeriods = 8;
    for (std::string_view rest = rest_; rest.starts_with(':') && rest.size() > 1;) {
      ControlReader next(rest.substr(1));
      const auto period = control.later.size() < kMostPeriods ? next.read() : std::nullopt;
      if (!period) return control.later.push_back({});
      control.later.push_back({period->control.moves, period->control.increment});
      rest = next.rest_;
    }
  }

 private:
  bool take(Words words) {
    rest_ = pgn::trim(rest_);
    for (const std::string_view word : words) {
      if (rest_.empty() || rest_.front() != word.front() || !rest_.starts_with(word)) continue;
      const std::string_view after = rest_.substr(word.size());
      if (is_lower_case(word.back()) && !after.empty() && continues_word(after.front())) continue;
      rest_ = pgn::trim(after);
      return true;
    }
    return false;
  }

  [[nodiscard]] std::size_t digits_at(std::size_t at) const {
    std::size_t end = at;
    while (end < rest_.size() && is_digit(rest_[end])) ++end;
    return end - at;
  }

  std::optional<double> take_number() {
    constexpr std::size_t kMostDigits = 8;
    rest_ = pgn::trim(rest_);
    std::size_t length = digits_at(0);
    if (length == 0 || length > kMostDigits) return std::nullopt;
    // In "40/120,20/60" the comma ends a period.
    const std::size_t decimals = digits_at(length + 1);
    const std::string_view after = rest_.substr(length);
    const bool has_comma = after.starts_with(',') && (decimals == 1 || rest_.starts_with("0,"));
    if (decimals > 0 && (has_comma || after.starts_with('.'))) length += 1 + decimals;
    std::string digits(rest_.substr(0, length));
    std::ranges::replace(digits, ',', '.');
    double number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    rest_.remove_prefix(length);
    return number;
  }

  double take_unit() {
    if (rest_.empty() || rest_.front() == '+') return 0;
    if (take({"''", "\"", "\u2019\u2019", "\u201D", "\u2033", "seconds", "second", "secs", "sec.",
              "sec", "sekunden", "sek.", "sek", "segundos", "seg", "secondes", "s"}))
      return 1;
    if (take({"'", "\u2019", "\u2032", "minutes", "minute", "minuten", "minutos", "mins", "min.",
              "min", "mn", "m"}))
      return kMinute;
    if (take({"hours", "hour", "hrs", "hr", "h"})) return kHour;
    return take({"days", "day"}) ? kDay : 0;
  }

  std::optional<Duration> take_duration() {
    const std::optional<double> number = take_number();
    return number ? std::optional(Duration{*number, take_unit()}) : std::nullopt;
  }

  /// Also "1h30", "1 hour 30 minutes" and "1:30:00".
  std::optional<Duration> take_base() {
    std::optional<Duration> base = take_duration();
    if (base && base->unit == kHour) {
      ControlReader ahead = *this;
      if (const auto minutes = ahead.take_duration(); minutes && minutes->unit != 1) {
        *this = ahead;
        return Duration{base->seconds() + kMinute * minutes->number, 1};
      }
    }
    // After a count of moves, a colon ends a period of any likely length.
    if (!base || base->unit > 0 || base->number >= (has_later_period_ ? 10 : 100)) return base;
    for (int fields = 2; fields <= 3 && rest_.starts_with(':') && digits_at(1) == 2; ++fields) {
      rest_.remove_prefix(1);
      base = {kMinute * base->number + *take_number(), fields == 3 ? 1.0 : 0.0};
      has_colon_ = true;
    }
    return base;
  }

  /// "40/" or "40 moves in". False for "90/40", which may also be 90 minutes for 40 moves.
  bool take_leading_moves() {
    constexpr double kMostMoves = 75;
    ControlReader ahead = *this;
    const std::optional<double> moves = ahead.take_number();
    if (!moves || !ahead.take({"/", "moves in", "moves/", "moves /"})) return true;
    const std::optional<double> time = ControlReader(ahead).take_number();
    if (!time) return true;
    *this = ahead;
    has_later_period_ = true;
    moves_ = static_cast<int>(*moves);
    return *moves <= kMostMoves || *moves < *time;
  }

  /// Words such as "per game", "/move", "from move 1" and "for the first 40 moves".
  void skip_fillers() {
    while (!rest_.empty() && rest_.front() != '+') {
      if (take({"from move 1", "for the rest of the game", "rest of the game", "rest of game"}))
        continue;
      if (take({"/", "for", "in", "first"})) {
        const std::optional<double> moves = take_number();
        has_later_period_ = moves || has_later_period_;
        if (moves && moves_ == 0) moves_ = static_cast<int>(*moves);
      } else if (take({"move"})) {
        moves_ = std::max(moves_, 1);
      } else if (!take({"per", "the", "a", "whole", "entire", "game", "all", "rest", "moves",
                        "each", "side", "player", "starting", "added", "zug", "partie"})) {
        return;
      }
    }
  }

  /// In words, an increment that is named after the last period holds from the first move.
  Duration take_increment() {
    Duration increment{0};
    while (!rest_.empty() && rest_.front() != ':' && rest_.front() != '(') {
      ControlReader ahead = *this;
      bool is_added = false;
      for (ahead.take({",", ";"});
           ahead.take({"+", "|", "plus", "with", "and", "an", "increment", "inc", "of"});)
        is_added = true;
      bool is_delay = ahead.take({"delay", "d/", "d"});
      const bool is_period =
          has_later_period_ && ahead.take({"then", "followed by", "sd/", "g/", "game/"});
      std::optional<Duration> time = ahead.take_duration();
      if (!time) break;
      is_delay = ahead.take({"delay", "d"}) || is_delay;
      is_added = ahead.take({"increment", "inc"}) || is_added;
      const bool is_increment = !is_delay && !is_period &&
                                time->unit <= (has_later_period_ ? 1 : kDay) &&
                                (is_added || time->unit == 1);
      if (!is_increment && !is_delay && !has_later_period_) break;
      if (is_increment) increment = *time;
      ahead.has_read_later_period_ = has_read_later_period_ || (!is_increment && !is_delay);
      *this = ahead;
      skip_fillers();
    }
    return increment;
  }

  bool is_at_end() {
    take({"."});
    return rest_.empty() || rest_.front() == ':' || rest_.front() == '(';
  }

  std::string_view rest_;
  int moves_ = 0;  // the first count of moves that is named; 1 for a time "per move"
  bool has_later_period_ = false;
  bool has_read_later_period_ = false;
  bool has_colon_ = false;
};

std::string text_of_control(const pgn::Game& game) {
  for (const std::string_view name : {"TimeControl", "WhiteTimeControl", "BlackTimeControl"}) {
    const std::string text = pgn::folded(pgn::trim(game.tag_value(name).value_or("")));
    if (!text.empty() && text != "?") return text;
  }
  return "";
}

std::optional<WrittenControl> read_control(std::string_view text) {
  ControlReader reader(text);
  std::optional<WrittenControl> written = reader.read();
  if (!written || written->control.seconds + written->control.increment <= 0) return std::nullopt;
  reader.add_later_periods(written->control);
  return written;
}

/// Far more than the seconds would allow, and no more than the minutes do.
bool shows_minutes(const FirstClock& clock, const WrittenControl& written) {
  const double seconds = written.control.seconds;
  const auto moves = 1 + clock.plies / 2;
  const double added = written.control.increment * static_cast<double>(moves);
  return clock.seconds > 8 * seconds + added && clock.seconds < 1.5 * kMinute * seconds + added;
}

/// Lichess writes "-" for correspondence, where the standard means that there was no clock.
bool is_correspondence(const pgn::Game& game) {
  const auto names = [&](std::string_view tag, std::string_view word) {
    return pgn::folded(game.tag_value(tag).value_or("")).find(word) != std::string::npos;
  };
  return text_of_control(game) == "-" &&
         (names("Site", "lichess.org") || names("Event", "correspondence"));
}

std::optional<TimeControl> settled(const std::optional<WrittenControl>& written,
                                   const pgn::Game& game) {
  if (!written) return std::nullopt;
  if (written->base == WrittenControl::Base::Certain) return written->control;
  const std::optional<FirstClock> clock = first_clock(game);
  if (clock && shows_minutes(*clock, *written)) return written->in_minutes();
  if (!clock && written->base == WrittenControl::Base::SecondsOrMinutes) return std::nullopt;
  return written->control;
}

}  // namespace

std::optional<double> TimeControl::gain_at(int move_number) const {
  Period period{moves, increment};
  for (const Period& next : later) {
    if (period.moves == 0 && next.increment != period.increment) return std::nullopt;
    if (period.moves == 0 || move_number <= period.moves) break;
    move_number -= period.moves;
    period = next;
  }
  return period.moves > 0 && move_number % period.moves == 0 ? std::nullopt : period.increment;
}

std::optional<TimeControl> time_control_of(const pgn::Game& game) {
  return settled(read_control(text_of_control(game)), game);
}

std::optional<TimeControl> time_control_of(const pgn::Game& game, Color player,
                                           const std::optional<TimeControl>& of_game) {
  const std::optional<std::string> own =
      game.tag_value(player == Color::White ? "WhiteTimeControl" : "BlackTimeControl");
  const auto control = own ? settled(read_control(pgn::folded(*own)), game) : std::nullopt;
  return control ? control : of_game;
}

std::string_view speed_of(const pgn::Game& game, const std::optional<TimeControl>& control) {
  constexpr std::array kLeastSeconds{180.0, 480.0, 1500.0, kDay};
  if (!control) return is_correspondence(game) ? kSpeeds.back() : "";
  return kSpeeds[std::ranges::upper_bound(kLeastSeconds,
                                          control->seconds + 40 * control->increment) -
                 kLeastSeconds.begin()];
}

std::optional<bool> may_have_speed(const pgn::Game& game, std::string_view speed) {
  const std::optional<WrittenControl> written =
      game.is_parsed ? std::nullopt : read_control(text_of_control(game));
  if (!written || written->base == WrittenControl::Base::Certain) {
    const std::string_view known = speed_of(game, time_control_of(game));
    return known.empty() ? std::nullopt : std::optional(known == speed);
  }
  return speed_of(game, written->control) == speed ||
         speed_of(game, written->in_minutes()) == speed;
}

}  // namespace warpmate
