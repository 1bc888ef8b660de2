#include "report/page/page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/utf8.hpp"
#include "page_template.hpp"
#include "report/tables/columns.hpp"

namespace warpmate {
namespace {

using io::JsonWriter;

/// Names past this are cut, so that the page's size has a bound.
constexpr std::size_t kLongestName = 200;
constexpr std::size_t kOpeningsShown = 12;

std::optional<io::Decimal> in_tenths(std::optional<double> value) {
  return value ? std::optional(io::Decimal{*value, 1}) : std::nullopt;
}

void write_openings(JsonWriter& json, const Summary& summary) {
  std::vector<std::pair<std::string_view, ResultCounts>> openings(summary.by_opening.begin(),
                                                                  summary.by_opening.end());
  const std::span shown = std::span(openings).first(std::min(openings.size(), kOpeningsShown));
  std::ranges::partial_sort(
      openings, openings.begin() + std::ssize(shown), {},
      [](const auto& each) { return std::pair(-sum_of(each.second), each.first); });
  json.begin_array();
  for (const auto& [name, results] : shown) {
    json.begin_array();
    json.value(name.substr(0, kLongestName));
    json.value(results);
    json.end_array();
  }
  json.end_array();
}

void write_ratings(JsonWriter& json, const Summary& summary) {
  json.begin_array();
  for (const auto& [rating, parts] : summary.by_rating) {
    json.begin_object();
    json.field("rating", rating);
    json.field("games", parts.front().games);
    json.key("accuracy").begin_array();
    for (const Performance& part : parts) json.value(in_tenths(part.mean_accuracy()));
    json.end_array();
    json.end_object();
  }
  json.end_array();
}

void write_players(JsonWriter& json, const Summary& summary) {
  const Table<RankedPlayer> table = make_player_table({});
  json.begin_array();
  for (const RankedPlayer& player : summary.ranked_players(Summary::kMostPlayers)) {
    json.begin_object();
    table.write_fields(json, {io::as_utf8(player.name.substr(0, kLongestName)), player.totals});
    json.end_object();
  }
  json.end_array();
}

void write_totals(JsonWriter& json, const Summary& summary) {
  const Performance& overall = summary.overall;
  json.begin_object();
  json.field("games", sum_of(summary.results));
  json.field("moves", overall.moves);
  json.field("accuracy", in_tenths(overall.mean_accuracy()));
  json.field("acpl", in_tenths(overall.acpl()));
  json.field("errors", std::array{overall.inaccuracies, overall.mistakes, overall.blunders});
  json.field("player_count", summary.players.size());
  json.field("clock_bands", kClockBands);
  json.field("by_clock", summary.by_clock);
  write_openings(json.key("by_opening"), summary);
  write_ratings(json.key("by_rating"), summary);
  write_players(json.key("players"), summary);
  json.key("outcomes").begin_object();
  for (std::size_t i = 0; i < kOutcomeNames.size(); ++i)
    json.field(kOutcomeNames[i], summary.outcomes[i]);
  json.end_object();
  json.end_object();
}

void write_student(JsonWriter& json, const StudentTotals& student) {
  json.begin_object();
  json.field("of_student", true);
  json.field("games", student.games);
  json.field("results", std::array{student.wins, student.draws, student.losses});
  json.field("accuracy", in_tenths(student.mean_accuracy()));
  json.field("errors", std::array{student.inaccuracies, student.mistakes, student.blunders});
  json.field("clock_bands", kClockBands);
  json.end_object();
}

}  // namespace

std::string page_of(const Summary& summary, const StudentTotals* student) {
  constexpr std::string_view kPlace = "%DATA%";
  const std::string_view page = kPageTemplate;
  const std::size_t place = page.find(kPlace);
  std::string totals;
  JsonWriter json(totals, JsonWriter::Place::Script);
  student != nullptr ? write_student(json, *student) : write_totals(json, summary);
  return fmt::format("{}{{\"format\":2,\"totals\":{},\n\"games\":[{}]}}{}", page.substr(0, place),
                     totals, summary.page_games, page.substr(place + kPlace.size()));
}

}  // namespace warpmate
