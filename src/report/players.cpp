#include "report/players.hpp"

#include <numeric>

#include "report/tables.hpp"

namespace warpmate {
namespace {

struct Record {
  std::int64_t games, wins, draws, losses;
};

Record record_of(const ResultCounts& counts, Color color) {
  const auto count = [&](pgn::Result result) { return counts[static_cast<std::size_t>(result)]; };
  Record record{std::reduce(counts.begin(), counts.end()), count(pgn::Result::WhiteWins),
                count(pgn::Result::Draw), count(pgn::Result::BlackWins)};
  if (color == Color::Black) std::swap(record.wins, record.losses);
  return record;
}

void write_record(TableRow& row, const Record& record) {
  row.integer("games", record.games);
  row.integer("wins", record.wins);
  row.integer("draws", record.draws);
  row.integer("losses", record.losses);
}

void write_moves(TableRow& row, const Performance& performance) {
  row.integer("moves", performance.moves);
  write_performance(row, performance);
}

}  // namespace

void write_player_row(std::string& out, RowFormat format, std::string_view name,
                      const PlayerTotals& totals) {
  const Record white = record_of(totals.results[0], Color::White);
  const Record black = record_of(totals.results[1], Color::Black);
  TableRow row(out, format);
  row.text("player", name);
  row.integer("rating",
              totals.rated_games > 0
                  ? std::optional((totals.rating_sum + totals.rated_games / 2) / totals.rated_games)
                  : std::nullopt);
  write_record(row, {totals.games(), white.wins + black.wins, white.draws + black.draws,
                     white.losses + black.losses});
  write_moves(row, Performance(totals.by_color[0]) += totals.by_color[1]);
  for (std::size_t side = 0; side < 2; ++side) {
    row.set_prefix(side == 0 ? "white_" : "black_");
    write_record(row, side == 0 ? white : black);
    write_moves(row, totals.by_color[side]);
  }
  for (std::size_t phase = 0; phase < kPhaseNames.size(); ++phase) {
    const std::string prefix = std::string(kPhaseNames[phase]) + '_';
    row.set_prefix(prefix);
    write_moves(row, totals.by_phase[phase]);
  }
  row.end();
}

}  // namespace warpmate
