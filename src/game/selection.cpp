#include "game/selection.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <regex>
#include <stdexcept>

#include "game/tags.hpp"
#include "pgn/text.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/names.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

using Test = Selection::Test;
using pgn::Game;

[[noreturn]] void refuse(const std::string& option, const std::string& value,
                         const std::string& wanted) {
  throw std::invalid_argument(option + ' ' + value + ": expected " + wanted);
}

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

Test has_player(const std::string& name, std::string_view colour) {
  return [sought = words_of_name(name), white = colour != "black",
          black = colour != "white"](const Game& game) {
    const auto plays = [&](std::string_view tag) {
      return fits_name(sought, game.tag_value(tag).value_or(""));
    };
    return (white && plays("White")) || (black && plays("Black"));
  };
}

Test has_ratings(std::int64_t least, std::int64_t most) {
  return [=](const Game& game) {
    return std::ranges::all_of(std::array{Color::White, Color::Black}, [&](Color color) {
      const std::optional<int> rating = rating_of(game, color);
      return rating && *rating >= least && *rating <= most;
    });
  };
}

/// A game whose month or day is unknown passes if some day of its year or month would.
Test has_date(const std::string& option, const std::string& text, bool is_earliest) {
  const std::optional<Date> bound = read_date(text);
  if (!bound ||
      !std::regex_match(
          text, std::regex(R"(\d{4}([-./](0?[1-9]|1[0-2])([-./](0?[1-9]|[12]\d|3[01]))?)?)"))) {
    refuse(option, text, "YYYY, YYYY-MM or YYYY-MM-DD");
  }
  return [=](const Game& game) {
    const std::optional<Date> date = date_of(game);
    return date && (is_earliest ? date->last >= bound->first : date->first <= bound->last);
  };
}

Test has_eco(const std::string& text) {
  std::string codes = text;
  std::ranges::transform(codes, codes.begin(), upper_case);
  std::smatch parts;
  if (!std::regex_match(codes, parts, std::regex(R"(([A-E]\d{0,2})(?:-([A-E]\d{0,2}))?)"))) {
    refuse("--eco", text, "a code, its start or a range, such as B90, B9 or B20-B99");
  }
  return [first = parts.str(1), last = parts.str(parts[2].matched ? 2 : 1)](const Game& game) {
    const std::string code = game.tag_value("ECO").value_or("");
    return code >= first && code.substr(0, last.size()) <= last;
  };
}

Test has_result(const std::string& text) {
  const auto result = text == "draw" ? pgn::Result::Draw : pgn::read_result(text);
  if (!result) refuse("--result", text, "1-0, 0-1, 1/2-1/2, draw or *");
  // Without the tag, the result is known only once the moves are parsed.
  return [=](const Game& game) {
    return game.result() == *result || (!game.is_parsed && game.result() == pgn::Result::Unknown);
  };
}

Test has_time_control(const std::string& text) {
  if (std::ranges::count(kSpeeds, text) > 0)
    return [=](const Game& game) { return speed_of(game) == text; };
  if (!std::regex_match(text, std::regex(R"([-?]|[\d*][\d+/:.*]*)"))) {
    refuse("--time-control", text,
           "bullet, blitz, rapid, classical, correspondence, or seconds such as 180+2");
  }
  const auto plain = [](std::string control) {
    return control.ends_with("+0") ? control.erase(control.size() - 2) : control;
  };
  return [=](const Game& game) {
    return plain(game.tag_value("TimeControl").value_or("")) == plain(text);
  };
}

std::vector<std::vector<Test>> has_tags(const std::vector<std::string>& texts) {
  std::map<std::string, std::vector<Test>> by_name;
  for (const std::string& text : texts) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos) refuse("--tag", text, "NAME=VALUE");
    const std::string name = text.substr(0, equals);
    by_name[name].emplace_back([name, value = text.substr(equals + 1)](const Game& game) {
      return game.tag_value(name) == value;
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
      if (value != unset) text.append(name).append("=").append(value) += '\n';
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
  add(criteria.players, [&](const std::string& name) { return has_player(name, criteria.colour); });
  add(criteria.whites, [](const std::string& name) { return has_player(name, "white"); });
  add(criteria.blacks, [](const std::string& name) { return has_player(name, "black"); });
  add(criteria.ecos, has_eco);
  add(criteria.results, has_result);
  add(criteria.time_controls, has_time_control);
  if (criteria.min_rating > 0 || criteria.max_rating < Criteria::kAny) {
    groups_.push_back({has_ratings(criteria.min_rating, criteria.max_rating)});
  }
  if (!criteria.since.empty()) groups_.push_back({has_date("--since", criteria.since, true)});
  if (!criteria.until.empty()) groups_.push_back({has_date("--until", criteria.until, false)});
  for (const std::string& text : criteria.positions) {
    const ParsedFen fen = parse_epd(text);
    if (!fen.ok())
      refuse("--position", text, std::string("a FEN, but ").append(describe(fen.error)));
    positions_.push_back(fen.position);
  }
}

bool Selection::fits_tags(const Game& game) const {
  return std::ranges::all_of(groups_, [&](const std::vector<Test>& tests) {
    return std::ranges::any_of(tests, [&](const Test& test) { return test(game); });
  });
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
