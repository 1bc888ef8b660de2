#include "report/tables/opening_table.hpp"

#include "warpmate/base/cancelled.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/san.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

struct TreeRow {
  const Position& position;
  std::string_view fen;
  const TreeMove& entry;
};

Table<TreeRow> opening_table() {
  using namespace column;
  using Row = const TreeRow&;
  Table<TreeRow> table;
  table.add<Text>("fen", [](Row row) { return row.fen; });
  table.add<Text>("san", [](Row row) { return to_san(row.position, row.entry.move); });
  table.add<Text>(
      "uci", [](Row row) { return to_uci(row.entry.move, has_chess960_rights(row.position)); });
  table.add<Integer>("games", [](Row row) { return row.entry.games; });
  table.add<Integer>("white_wins", [](Row row) { return row.entry.white_wins; });
  table.add<Integer>("draws", [](Row row) { return row.entry.draws; });
  table.add<Integer>("black_wins", [](Row row) { return row.entry.black_wins; });
  table.add<Decimal>("mean_rating", [](Row row) { return row.entry.mean_rating(); });
  table.add<Integer>("first_year", [](Row row) {
    return row.entry.first_year > 0 ? Integer(row.entry.first_year) : std::nullopt;
  });
  table.add<Decimal>("mean_loss", [](Row row) { return row.entry.mean_loss(); });
  return table;
}

}  // namespace

std::uint64_t write_opening_table(const OpeningTree& tree, std::uint32_t min_games,
                                  RowFormat format, io::Output& output,
                                  const std::stop_token& stop) {
  const Table<TreeRow> table = opening_table();
  output.write(table.header(format));
  std::uint64_t rows = 0;
  tree.walk([&](const Position& position, std::span<const TreeMove> moves) {
    throw_if_stopped(stop);
    if (moves.front().games < min_games) return;
    const std::string fen = to_fen(position);
    std::string text;
    for (const TreeMove& entry : moves) {
      if (entry.games < min_games) break;
      table.write_row(text, format, {position, fen, entry});
      ++rows;
    }
    output.write(text);
  });
  return rows;
}

}  // namespace warpmate
