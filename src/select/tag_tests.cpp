#include "select/tag_tests.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "game/facts/dates.hpp"
#include "game/facts/player_names.hpp"
#include "game/facts/tags.hpp"
#include "game/facts/time_control.hpp"
#include "notation/names.hpp"
#include "pgn/text.hpp"
#include "pgn/writer.hpp"
#include "select/aliases.hpp"
#include "select/tag_comparison.hpp"
#include "select/tag_list.hpp"

namespace warpmate {
namespace {

using pgn::Game;

template <typename Fits>
TagTest has_name(std::string_view colour, Fits fits) {
  return [=, white = colour != "black", black = colour != "white"](const Game& game) {
    const auto plays = [&](Color side) { return fits(player_of(game, side)); };
    return passes_if((white && plays(Color::White)) || (black && plays(Color::Black)));
  };
}

/// "carlsen, m" and "Magnus Carlsen" both fit "Carlsen,Magnus".
TagTest has_player(std::string_view option, const std::string& part, std::string_view colour) {
  const NameQuery sought(part);
  if (sought.is_empty()) refuse_value(option, part, "a part of a name");
  return has_name(colour, [=](const PlayerName& name) { return sought.is_part_of(name); });
}

TagTest has_exact_player(const std::string& whole, std::string_view colour) {
  const std::string sought = PlayerName(whole).key();
  if (sought.empty()) refuse_value("--exact-player", whole, "a name");
  return has_name(colour, [=](const PlayerName& name) { return name.key() == sought; });
}

TagTest has_ratings(std::int64_t least, std::int64_t most) {
  return [=](const Game& game) {
    const auto fit_of = [&](Color color) {
      const std::optional<int> rating = rating_of(game, color);
      return rating ? passes_if(*rating >= least && *rating <= most) : Fit::TagUnreadable;
    };
    return std::max(fit_of(Color::White), fit_of(Color::Black));
  };
}

Date read_bound(std::string_view option, const std::string& text) {
  const RE2 form(R"(\d{4}([-./](0?[1-9]|1[0-2])([-./](0?[1-9]|[12]\d|3[01]))?)?)");
  const std::optional<Date> date = RE2::FullMatch(text, form) ? read_date(text) : std::nullopt;
  if (!date) refuse_value(option, text, "YYYY, YYYY-MM or YYYY-MM-DD");
  return *date;
}

/// A game whose month or day is unknown passes if some day of its year or month would.
TagTest has_date(const std::string& since, const std::string& until) {
  const int first = since.empty() ? 0 : read_bound("--since", since).first;
  const int last = until.empty() ? Criteria::kAny : read_bound("--until", until).last;
  if (last < first) refuse_value("--until", until, "a date that is not before --since");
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

TagTest has_eco(const std::string& text) {
  std::string first;
  std::string last;
  const bool is_code =
      RE2::FullMatch(in_capitals(text), R"(([A-E]\d{0,2})(?:-([A-E]\d{0,2}))?)", &first, &last);
  if (last.empty()) last = first;
  if (!is_code || first.substr(0, last.size()) > last)
    refuse_value("--eco", text, "a code, its start or a range, such as B90, B9 or B20-B99");
  return [=](const Game& game) {
    const std::string code = in_capitals(game.tag_value("ECO").value_or(""));
    if (code < "A" || code >= "F") return Fit::TagUnreadable;
    return passes_if(code >= first && code.substr(0, last.size()) <= last);
  };
}

TagTest has_result(const std::string& text) {
  const auto result = text == "draw" ? pgn::Result::Draw : pgn::read_result(text);
  if (!result) refuse_value("--result", text, "1-0, 0-1, 1/2-1/2, draw or *");
  // Without the tag, the result is known only once the moves are parsed.
  return [=](const Game& game) {
    return passes_if(game.result() == *result ||
                     (!game.is_parsed && game.result() == pgn::Result::Unknown));
  };
}

TagTest has_time_control(const std::string& text) {
  if (std::ranges::count(kSpeeds, text) > 0) {
    return [=](const Game& game) {
      const std::optional<bool> fits = may_have_speed(game, text);
      return fits ? passes_if(*fits) : Fit::TagUnreadable;
    };
  }
  const std::string period = R"((\d+/|\*)?\d+(\.\d+)?(\+\d+(\.\d+)?)?)";
  if (!RE2::FullMatch(text, fmt::format("[-?]|{0}(:{0})*", period))) {
    refuse_value("--time-control", text,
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

/// For a test that looks only at players' names: it also tries their other spellings.
TagTest with_aliases(TagTest test, const Aliases* aliases, bool needs_every_spelling = false) {
  if (aliases == nullptr) return test;
  return [=](const Game& game) {
    Fit fit = test(game);
    Game respelt;
    for (const std::string_view tag : {"White", "Black"}) {
      const Aliases::Spellings* const spellings = aliases->find(game.tag_value(tag).value_or(""));
      if (spellings == nullptr) continue;
      for (const std::string& spelling : *spellings) {
        const std::string value = pgn::escaped_value(spelling);
        respelt.tags = {{tag, value}};
        fit = needs_every_spelling ? std::max(fit, test(respelt)) : std::min(fit, test(respelt));
      }
    }
    return fit;
  };
}

const Aliases* aliases_for_tag(std::string_view name, const Aliases* aliases) {
  return pgn::same_name(name, "White") || pgn::same_name(name, "Black") ? aliases : nullptr;
}

void add_comparisons(TagTests& groups, const std::vector<std::string>& texts,
                     const Aliases* aliases) {
  std::map<std::string, std::vector<TagTest>> alternatives;
  for (const std::string& text : texts) {
    TagComparison comparison = read_tag_comparison(text);
    (comparison.is_alternative ? alternatives[pgn::folded(comparison.name)] : groups.emplace_back())
        .push_back(with_aliases(std::move(comparison.test),
                                aliases_for_tag(comparison.name, aliases),
                                !comparison.is_alternative));
  }
  for (auto& [name, tests] : alternatives) groups.push_back(std::move(tests));
}

void add_lists(TagTests& groups, const std::vector<std::shared_ptr<const TagList>>& lists,
               const Aliases* aliases) {
  std::map<std::string, std::vector<TagTest>> by_name;
  for (const auto& list : lists) {
    const TagTest test = [list](const Game& game) {
      const std::optional<std::string> value = game.tag_value(list->name());
      return passes_if(value && list->contains(*value));
    };
    by_name[pgn::folded(list->name())].push_back(
        with_aliases(test, aliases_for_tag(list->name(), aliases)));
  }
  for (auto& [name, tests] : by_name) groups.push_back(std::move(tests));
}

}  // namespace

TagTests tests_of_tags(const Criteria& criteria, const Aliases* aliases) {
  const std::string& colour = criteria.colour;
  if (!colour.empty() && criteria.players.empty() && criteria.exact_players.empty())
    throw std::invalid_argument("--colour needs --player or --exact-player");
  if (criteria.max_rating < criteria.min_rating)
    refuse_value("--max-rating", std::to_string(criteria.max_rating), "at least --min-rating");
  TagTests groups;
  const auto add = [&](const std::vector<std::string>& texts, const auto& make) {
    if (!texts.empty())
      std::ranges::transform(texts, std::back_inserter(groups.emplace_back()), make);
  };
  // The quickest come first.
  if (criteria.min_rating > 0 || criteria.max_rating < Criteria::kAny)
    groups.push_back({has_ratings(criteria.min_rating, criteria.max_rating)});
  add(criteria.results, has_result);
  add(criteria.ecos, has_eco);
  add_comparisons(groups, criteria.tags, aliases);
  add_lists(groups, criteria.tag_lists, aliases);
  add(criteria.time_controls, has_time_control);
  if (!criteria.since.empty() || !criteria.until.empty())
    groups.push_back({has_date(criteria.since, criteria.until)});
  const auto add_names = [&](const std::vector<std::string>& names, const auto& make) {
    add(names, [&](const std::string& name) { return with_aliases(make(name), aliases); });
  };
  add_names(criteria.exact_players,
            [&](const auto& name) { return has_exact_player(name, colour); });
  add_names(criteria.players,
            [&](const auto& name) { return has_player("--player", name, colour); });
  add_names(criteria.whites, [](const auto& name) { return has_player("--white", name, "white"); });
  add_names(criteria.blacks, [](const auto& name) { return has_player("--black", name, "black"); });
  return groups;
}

}  // namespace warpmate
