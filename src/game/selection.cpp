#include "game/selection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <regex>
#include <stdexcept>

#include "game/player_names.hpp"
#include "game/position_line.hpp"
#include "game/tags.hpp"
#include "game/time_control.hpp"
#include "pgn/text.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/names.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

using Test = Selection::Test;
using pgn::Game;

[[noreturn]] void refuse(std::string_view option, std::string_view value, std::string_view wanted) {
  throw std::invalid_argument(fmt::format("{} {}: expected {}", option, value, wanted));
}

Fit passes_if(bool holds) { return holds ? Fit::Passes : Fit::Fails; }

/// "carlsen, m" and "Magnus Carlsen" both fit "Carlsen,Magnus".
bool fits_name(const std::vector<std::string>& sought, std::string_view name) {
  const std::vector<std::string> words = words_of_name(name);
  const auto joined = [](const std::vector<std::string>& parts) {
    return std::accumulate(parts.begin(), parts.end(), std::string());
  };
  return joined(words).find(joined(sought)) != std::string::npos ||
         std::ranges::all_of(
             sought, [&](const std::string& word) { return std::ranges::count(words, word) > 0; });
}

Test has_player(std::string_view option, const std::string& name, std::string_view colour) {
  if (words_of_name(name).empty()) refuse(option, name, "a part of a name");
  return [sought = words_of_name(name), white = colour != "black",
          black = colour != "white"](const Game& game) {
    const auto plays = [&](std::string_view tag) {
      return fits_name(sought, game.tag_value(tag).value_or(""));
    };
    return passes_if((white && plays("White")) || (black && plays("Black")));
  };
}

Test has_ratings(std::int64_t least, std::int64_t most) {
  return [=](const Game& game) {
    const auto fit_of = [&](Color color) {
      const std::optional<int> rating = rating_of(game, color);
      return rating ? passes_if(*rating >= least && *rating <= most) : Fit::TagUnreadable;
    };
    return std::max(fit_of(Color::White), fit_of(Color::Black));
  };
}

Date read_bound(std::string_view option, const std::string& text) {
  const std::regex form(R"(\d{4}([-./](0?[1-9]|1[0-2])([-./](0?[1-9]|[12]\d|3[01]))?)?)");
  const std::optional<Date> date = std::regex_match(text, form) ? read_date(text) : std::nullopt;
  if (!date) refuse(option, text, "YYYY, YYYY-MM or YYYY-MM-DD");
  return *date;
}

/// A game whose month or day is unknown passes if some day of its year or month would.
Test has_date(const std::string& since, const std::string& until) {
  const int first = since.empty() ? 0 : read_bound("--since", since).first;
  const int last = until.empty() ? Criteria::kAny : read_bound("--until", until).last;
  if (last < first) refuse("--until", until, "a date that is not before --since");
  return [=](const Game& game) {
    const std::optional<Date> date = date_of(game);
    return date ? passes_if(date->last >= first && date->first <= last) : Fit::TagUnreadable;
  };
}

std::string in_capitals(std::string_view text) {
  std::string capitals(pgn::trim(text));
  std::ranges::transform(capitals, capitals.begin(), upper_case);
  return capitals;
}

Test has_eco(const std::string& text) {
  const std::string codes = in_capitals(text);
  std::smatch parts;
  const bool is_code =
      std::regex_match(codes, parts, std::regex(R"(([A-E]\d{0,2})(?:-([A-E]\d{0,2}))?)"));
  const std::string first = parts.str(1);
  const std::string last = parts.str(parts[2].matched ? 2 : 1);
  if (!is_code || first.substr(0, last.size()) > last)
    refuse("--eco", text, "a code, its start or a range, such as B90, B9 or B20-B99");
  return [=](const Game& game) {
    const std::string code = in_capitals(game.tag_value("ECO").value_or(""));
    if (code < "A" || code >= "F") return Fit::TagUnreadable;
    return passes_if(code >= first && code.substr(0, last.size()) <= last);
  };
}

Test has_result(const std::string& text) {
  const auto result = text == "draw" ? pgn::Result::Draw : pgn::read_result(text);
  if (!result) refuse("--result", text, "1-0, 0-1, 1/2-1/2, draw or *");
  // Without the tag, the result is known only once the moves are parsed.
  return [=](const Game& game) {
    return passes_if(game.result() == *result ||
                     (!game.is_parsed && game.result() == pgn::Result::Unknown));
  };
}

Test has_time_control(const std::string& text) {
  if (std::ranges::count(kSpeeds, text) > 0) {
    return [=](const Game& game) {
      const std::optional<bool> fits = may_have_speed(game, text);
      return fits ? passes_if(*fits) : Fit::TagUnreadable;
    };
  }
  const std::string period = R"((\d+/|\*)?\d+(\.\d+)?(\+\d+(\.\d+)?)?)";
  if (!std::regex_match(text, std::regex(fmt::format("[-?]|{0}(:{0})*", period)))) {
    refuse("--time-control", text,
           "bullet, blitz, rapid, classical, correspondence, or seconds such as 180+2");
  }
  const auto plain = [](std::string control) {
    return control.ends_with("+0") ? control.erase(control.size() - 2) : control;
  };
  return [=](const Game& game) {
    if (plain(game.tag_value("TimeControl").value_or("")) == plain(text)) return Fit::Passes;
    return speed_of(game, time_control_of(game)).empty() ? Fit::TagUnreadable : Fit::Fails;
  };
}

std::vector<std::vector<Test>> has_tags(const std::vector<std::string>& texts) {
  std::map<std::string, std::vector<Test>> by_name;
  for (const std::string& text : texts) {
    const std::size_t equals = text.find('=');
    const std::string name = text.substr(0, equals);
    if (equals == std::string::npos || !pgn::is_tag_name(name))
      refuse("--tag", text, "NAME=VALUE, with a tag's name and no other sign before the =");
    by_name[pgn::folded(name)].emplace_back(
        [name, value = text.substr(equals + 1)](const Game& game) {
          return passes_if(game.tag_value(name) == value);
        });
  }
  std::vector<std::vector<Test>> groups;
  groups.reserve(by_name.size());
  for (auto& [name, tests] : by_name) groups.push_back(std::move(tests));
  return groups;
}

/// Castling and en passant rights are left out: people seldom know them of a position they seek.
bool looks_like(const Position& one, const Position& other) {
  return one.occupied() == other.occupied() && one.ours() == other.ours() &&
         one.side_to_move() == other.side_to_move() && one.plane(0) == other.plane(0) &&
         one.plane(1) == other.plane(1) && one.plane(2) == other.plane(2);
}

}  // namespace

std::string describe(const Criteria& criteria) {
  std::string text;
  const auto add = [&](std::string_view name, const std::vector<std::string>& values,
                       const std::string& unset = "") {
    for (const std::string& value : values) {
      if (value != unset) text += fmt::format("{}={}\n", name, value);
    }
  };
  const std::string any = std::to_string(Criteria::kAny);
  add("player", criteria.players);
  add("white", criteria.whites);
  add("black", criteria.blacks);
  add("colour", {criteria.colour});
  add("min-rating", {std::to_string(criteria.min_rating)}, "0");
  add("max-rating", {std::to_string(criteria.max_rating)}, any);
  add("since", {criteria.since});
  add("until", {criteria.until});
  add("eco", criteria.ecos);
  add("result", criteria.results);
  add("time-control", criteria.time_controls);
  add("tag", criteria.tags);
  add("min-plies", {std::to_string(criteria.min_plies)}, "0");
  add("max-plies", {std::to_string(criteria.max_plies)}, any);
  add("position", criteria.positions);
  return text;
}

Selection::Selection(const Criteria& criteria)
    : groups_(has_tags(criteria.tags)),
      min_plies_(criteria.min_plies),
      max_plies_(criteria.max_plies) {
  const auto add = [&](const std::vector<std::string>& texts, const auto& make) {
    if (!texts.empty())
      std::ranges::transform(texts, std::back_inserter(groups_.emplace_back()), make);
  };
  if (!criteria.colour.empty() && criteria.players.empty())
    throw std::invalid_argument("--colour needs --player");
  add(criteria.players,
      [&](const std::string& name) { return has_player("--player", name, criteria.colour); });
  add(criteria.whites,
      [](const std::string& name) { return has_player("--white", name, "white"); });
  add(criteria.blacks,
      [](const std::string& name) { return has_player("--black", name, "black"); });
  add(criteria.ecos, has_eco);
  add(criteria.results, has_result);
  add(criteria.time_controls, has_time_control);
  if (criteria.min_rating > 0 || criteria.max_rating < Criteria::kAny) {
    groups_.push_back({has_ratings(criteria.min_rating, criteria.max_rating)});
  }
  if (criteria.max_rating < criteria.min_rating)
    refuse("--max-rating", std::to_string(criteria.max_rating), "at least --min-rating");
  if (max_plies_ < min_plies_)
    refuse("--max-plies", std::to_string(max_plies_), "at least --min-plies");
  if (!criteria.since.empty() || !criteria.until.empty())
    groups_.push_back({has_date(criteria.since, criteria.until)});
  for (const std::string& text : criteria.positions) {
    const PositionLine line = read_position_line(text);
    if (!line.error.empty()) refuse("--position", text, "a position, but " + line.error);
    if (!line.warnings.empty()) refuse("--position", text, "a position, but " + line.warnings[0]);
    positions_.push_back(line.fen.position);
  }
}

Fit Selection::fit_of_tags(const Game& game) const {
  Fit worst = Fit::Passes;
  for (const std::vector<Test>& tests : groups_) {
    Fit best = Fit::Fails;
    for (auto test = tests.begin(); test != tests.end() && best != Fit::Passes; ++test)
      best = std::min(best, (*test)(game));
    if (best == Fit::Fails) return best;
    worst = std::max(worst, best);
  }
  return worst;
}

bool Selection::needs_moves() const {
  return min_plies_ > 0 || max_plies_ < Criteria::kAny || !positions_.empty();
}

bool Selection::fits_moves(const Position& start, std::span<const Move> moves) const {
  if (std::ssize(moves) < min_plies_ || std::ssize(moves) > max_plies_) return false;
  if (positions_.empty()) return true;
  Position position = start;
  const auto is_sought = [&] {
    return std::ranges::any_of(
        positions_, [&](const Position& sought) { return looks_like(position, sought); });
  };
  for (; !moves.empty() && !is_sought(); moves = moves.subspan(1))
    position = play(position, moves.front());
  return is_sought();
}

}  // namespace warpmate
