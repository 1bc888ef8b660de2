#include "report/summary.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "io/checksum.hpp"

namespace warpmate {

void to_json(nlohmann::json& json, const Performance& p) {
  json = {p.moves, p.centipawns, p.inaccuracies, p.mistakes, p.blunders, p.games, p.accuracy};
}

void from_json(const nlohmann::json& json, Performance& p) {
  p = {json.at(0), json.at(1), json.at(2), json.at(3), json.at(4), json.at(5), json.at(6)};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Digest, players, ratings, result, outcome, opening, performances,
                                   by_clock, page_game)

std::string to_line(const Digest& digest) { return nlohmann::json(digest).dump() + '\n'; }

Digest read_digest(std::string_view line) { return nlohmann::json::parse(line); }

namespace {

/// Names that are not UTF-8 may print alike. A line end and a checksum keep their totals apart.
std::string key_of_player(const GameReport& report, Color color) {
  const std::string& name = report.players[index_of(color)];
  if (name.find("\uFFFD") == std::string::npos) return name;
  const auto written = report.game.written.tag_value(color == Color::White ? "White" : "Black");
  return name + '\n' + std::to_string(io::checksum(pgn::trim(written.value_or(""))));
}

}  // namespace

Digest digest_of(const GameReport& report) {
  const Opening& opening = report.opening;
  Digest digest{
      .players = {key_of_player(report, Color::White), key_of_player(report, Color::Black)},
      .ratings = {report.ratings[0].value_or(0), report.ratings[1].value_or(0)},
      .result = report.game.written.result(),
      .outcome = report.outcome,
      .opening = opening.name.empty() ? opening.eco
                                      : opening.name.substr(0, opening.name.find_first_of(":,")),
      .performances = report.story.players,
      .page_game = {}};
  for (std::size_t ply = 0; ply < report.clocks.size(); ++ply) {
    const std::optional<MoveCost>& cost = report.story.moves[ply].cost;
    if (!cost || !report.clocks[ply]) continue;
    auto& counts =
        digest
            .by_clock[std::ranges::upper_bound(kClockBands, static_cast<int>(*report.clocks[ply])) -
                      kClockBands.begin()];
    ++counts.front();
    if (cost->judgement != Judgement::None) ++counts[static_cast<std::size_t>(cost->judgement)];
  }
  return digest;
}

std::int64_t PlayerTotals::games() const {
  return std::reduce(results[0].begin(), results[0].end()) +
         std::reduce(results[1].begin(), results[1].end());
}

void Summary::add(Digest& digest) {
  constexpr int kHighestRating = 4000;
  const auto result = static_cast<std::size_t>(digest.result);
  ++results[result];
  ++outcomes[static_cast<std::size_t>(digest.outcome)];
  if (!digest.opening.empty() &&
      (by_opening.size() < kMostOpenings || by_opening.contains(digest.opening))) {
    ++by_opening[digest.opening][result];
  }
  for (std::size_t band = 0; band < by_clock.size(); ++band) {
    std::ranges::transform(by_clock[band], digest.by_clock[band], by_clock[band].begin(),
                           std::plus());
  }
  for (std::size_t side = 0; side < 2; ++side) {
    const Performances& parts = digest.performances[side];
    const int rating = digest.ratings[side];
    overall += parts.front();
    // Band 0 is for players without a rating.
    Performances& band = by_rating[rating > 0 ? std::clamp(rating, kRatingBand, kHighestRating) /
                                                    kRatingBand * kRatingBand
                                              : 0];
    for (std::size_t part = 0; part < parts.size(); ++part) band[part] += parts[part];
    if (digest.players[side].empty()) continue;
    PlayerTotals& player = players[digest.players[side]];
    ++player.results[side][result];
    player.by_color[side] += parts.front();
    for (std::size_t phase = 0; phase < player.by_phase.size(); ++phase)
      player.by_phase[phase] += parts[1 + phase];
    player.rating_sum += rating;
    player.rated_games += rating > 0 ? 1 : 0;
  }
  page_is_full = page_is_full || digest.page_game.empty() ||
                 page_games.size() + digest.page_game.size() > kMostGameBytes;
  if (page_is_full) return digest.page_game.clear();
  page_games.append(page_games.empty() ? "" : ",\n").append(digest.page_game);
  page_is_full = ++page_game_count == kMostGames;
}

std::vector<std::pair<std::string_view, const PlayerTotals*>> Summary::ranked_players() const {
  std::vector<std::pair<std::string_view, const PlayerTotals*>> ranked;
  ranked.reserve(players.size());
  for (const auto& [name, totals] : players) ranked.emplace_back(name, &totals);
  std::ranges::sort(ranked, {}, [](const auto& player) {
    return std::pair(-player.second->games(), player.first);
  });
  for (auto& [name, totals] : ranked) name = name.substr(0, name.find('\n'));
  return ranked;
}

}  // namespace warpmate
