#include "store/summary_log.hpp"

#include "io/json_writer.hpp"
#include "report/page/page_game.hpp"
#include "store/codes.hpp"
#include "store/part.hpp"
#include "store/search_facts.hpp"
#include "store/version1.hpp"
#include "store/version2_page.hpp"

namespace warpmate {
namespace {

using Json = nlohmann::json;

/// In the order in which they are stored.
constexpr std::array kSums{&Performance::moves,        &Performance::centipawns,
                           &Performance::inaccuracies, &Performance::mistakes,
                           &Performance::blunders,     &Performance::games,
                           &Performance::accuracy};

// The stored counts by clock are of these bands. Others need a new key.
static_assert(kClockBands == std::array{10, 30, 60, 180, 600});

void write_page_facts(io::JsonWriter& json, const PageFacts& shown) {
  json.begin_object();
  json.field("game", shown.number);
  json.field("pgn", shown.pgn);
  if (shown.student) json.field("student", name_in(stored::kColors, *shown.student));
  stored::write_facts(json, shown.facts);
  json.end_object();
}

GameRecord record_in(const Json& shown) {
  CheckedGame game;
  game.record.text = shown.at("pgn");
  SearchFacts facts = stored::read_facts(shown);
  if (!check_stored_game(game, facts)) throw stored::Damaged();
  GameRecord record = record_of(game, shown.at("game"), read_evals(game), facts, OpeningNames({}));
  if (shown.contains("student"))
    record.student = value_in(stored::kColors, shown["student"].get<std::string_view>());
  record.remarks = remarks_of(game, record);
  return record;
}

/// For `GameSummary::page_game`.
std::optional<std::string> page_game_in(const Json& page,
                                        const std::array<Performances, 2>& performances) {
  if (page.is_null()) return std::nullopt;
  if (page.is_object()) return page_game_of(record_in(page));
  if (page.get<std::string_view>().empty()) return "";
  const Json view = Json::parse(page.get<std::string_view>());
  GameRecord record = stored::version2::record_of_page_game(view);
  record.performances = performances;
  return page_game_of(record);
}

GameSummary summary_in(const Json& json) {
  GameSummary game{
      .players = json.at("players"),
      .ratings = json.at("ratings"),
      .result = value_in(stored::kResults, json.at("result").get<std::string_view>()),
      .outcome = value_in(stored::kOutcomes, json.at("outcome").get<std::string_view>()),
      .opening = json.at("opening"),
      .performances = {},
      .by_clock = json.at("clocks"),
      .page_game = {}};
  for (std::size_t side = 0; side < game.performances.size(); ++side) {
    for (std::size_t part = 0; part < game.performances[side].size(); ++part) {
      const Json& sums = json.at("sums").at(side).at(part);
      for (std::size_t i = 0; i < kSums.size(); ++i)
        game.performances[side][part].*kSums[i] = sums.at(i);
    }
  }
  for (std::size_t side = 0; json.contains("matches") && side < game.matches.size(); ++side) {
    const Json& counts = json["matches"].at(side);
    game.matches[side] = {counts.at(0), counts.at(1), counts.at(2)};
  }
  game.page_game = page_game_in(json.at("page"), game.performances);
  return game;
}

}  // namespace

std::string summary_line(const GameSummary& game, const PageFacts* shown) {
  std::string line;
  io::JsonWriter json(line);
  json.begin_object();
  json.field("players", game.players);
  json.field("ratings", game.ratings);
  json.field("result", name_in(stored::kResults, game.result));
  json.field("outcome", name_in(stored::kOutcomes, game.outcome));
  json.field("opening", game.opening);
  json.key("sums").begin_array();
  for (const Performances& parts : game.performances) {
    json.begin_array();
    for (const Performance& part : parts) {
      json.begin_array();
      for (const auto sum : kSums) json.value(part.*sum);
      json.end_array();
    }
    json.end_array();
  }
  json.end_array();
  json.field("clocks", game.by_clock);
  if (game.matches[0].moves + game.matches[1].moves > 0) {
    json.key("matches").begin_array();
    for (const Matches& side : game.matches)
      json.value(std::array{side.moves, side.first, side.first_three});
    json.end_array();
  }
  if (game.page_game && !game.page_game->empty()) {
    write_page_facts(json.key("page"), *shown);
  } else {
    json.field("page", game.page_game);
  }
  json.end_object();
  return line += '\n';
}

std::optional<GameSummary> read_summary_line(std::string_view line) try {
  const Json json = Json::parse(line);
  return summary_in(json.contains("sums") ? json : stored::version1::migrate_summary(json));
} catch (const Json::exception&) {
  return std::nullopt;
} catch (const stored::Damaged&) {
  return std::nullopt;
}

}  // namespace warpmate
