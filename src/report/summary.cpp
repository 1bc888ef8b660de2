#include "report/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "analysis/analyse.hpp"
#include "game/facts/player_names.hpp"
#include "io/checksum.hpp"
#include "pgn/text.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

/// Names that are not UTF-8 may print alike. A line end and a checksum keep their totals apart.
std::string distinct_name_of(const PlayerRecord& player) {
  if (player.name.find("\uFFFD") == std::string::npos) return player.name;
  return fmt::format("{}\n{}", player.name, io::checksum(pgn::trim(player.written_name)));
}

void count_match(const MoveRecord& move, Matches& matches) {
  if (move.facts.candidates.empty() || move.move.is_null() || move.facts.mark == Mark::Book ||
      MoveList(move.before).size() == 1)
    return;
  const int rank = move.rank().value_or(kAllLines);
  ++matches.moves;
  matches.first += rank == 1 ? 1 : 0;
  matches.first_three += rank <= 3 ? 1 : 0;
}

}  // namespace

GameSummary summary_of(const GameRecord& game) {
  const Opening& opening = game.opening;
  const auto& [white, black] = game.players;
  GameSummary summary{.players = {distinct_name_of(white), distinct_name_of(black)},
                      .ratings = {white.rating.value_or(0), black.rating.value_or(0)},
                      .result = game.result,
                      .outcome = game.outcome,
                      .opening = opening.name.empty()
                                     ? opening.eco
                                     : opening.name.substr(0, opening.name.find_first_of(":,")),
                      .performances = game.performances,
                      .page_game = {}};
  for (const MoveRecord& move : game.moves) {
    count_match(move, summary.matches[index_of(move.before.side_to_move())]);
    if (!move.cost || !move.times.after) continue;
    const auto* const next_band =
        std::ranges::upper_bound(kClockBands, static_cast<int>(*move.times.after));
    auto& counts = summary.by_clock[next_band - kClockBands.begin()];
    ++counts.front();
    if (move.cost->judgement != Judgement::None)
      ++counts[static_cast<std::size_t>(move.cost->judgement)];
  }
  return summary;
}

std::int64_t sum_of(const ResultCounts& counts) {
  return std::reduce(counts.begin(), counts.end());
}

std::int64_t PlayerTotals::games() const { return sum_of(results[0]) + sum_of(results[1]); }

std::optional<std::int64_t> PlayerTotals::mean_rating() const {
  if (rated_games == 0) return std::nullopt;
  return (rating_sum + rated_games / 2) / rated_games;
}

void Summary::add(GameSummary& game) {
  constexpr int kHighestRating = 4000;
  const auto result = static_cast<std::size_t>(game.result);
  ++results[result];
  ++outcomes[static_cast<std::size_t>(game.outcome)];
  if (!game.opening.empty()) ++by_opening[game.opening][result];
  for (std::size_t band = 0; band < by_clock.size(); ++band) {
    std::ranges::transform(by_clock[band], game.by_clock[band], by_clock[band].begin(),
                           std::plus());
  }
  for (std::size_t side = 0; side < 2; ++side) {
    const Performances& parts = game.performances[side];
    const int rating = game.ratings[side];
    overall += parts.front();
    // Band 0 is for players without a rating.
    Performances& band = by_rating[rating > 0 ? std::clamp(rating, kRatingBand, kHighestRating) /
                                                    kRatingBand * kRatingBand
                                              : 0];
    for (std::size_t part = 0; part < parts.size(); ++part) band[part] += parts[part];
    if (game.players[side].empty()) continue;
    PlayerTotals& player = players[PlayerName(game.players[side]).key()];
    if (player.name.empty()) player.name = game.players[side];
    ++player.results[side][result];
    player.by_color[side] += parts.front();
    for (std::size_t phase = 0; phase < player.by_phase.size(); ++phase)
      player.by_phase[phase] += parts[1 + phase];
    for (const auto count : {&Matches::moves, &Matches::first, &Matches::first_three})
      player.matches.*count += game.matches[side].*count;
    player.rating_sum += rating;
    player.rated_games += rating > 0 ? 1 : 0;
  }
  if (!game.page_game) return;
  std::string& page_game = *game.page_game;
  page_is_full =
      page_is_full || page_game.empty() || page_games.size() + page_game.size() > room.bytes;
  if (page_is_full) return page_game.clear();
  if (!page_games.empty()) page_games += ",\n";
  page_games += page_game;
  page_is_full = ++page_game_count == room.games;
}

std::vector<RankedPlayer> Summary::ranked_players(std::size_t most) const {
  std::vector<std::tuple<std::int64_t, std::string_view, const PlayerTotals*>> order;
  order.reserve(players.size());
  for (const auto& [key, totals] : players)
    order.emplace_back(-totals.games(), totals.name, &totals);
  if (most < order.size()) {
    std::ranges::nth_element(order, order.begin() + static_cast<std::ptrdiff_t>(most));
    order.resize(most);
  }
  std::ranges::sort(order);
  std::vector<RankedPlayer> ranked;
  ranked.reserve(order.size());
  for (const auto& [games, name, totals] : order)
    ranked.push_back({name.substr(0, name.find('\n')), totals});
  return ranked;
}

}  // namespace warpmate
