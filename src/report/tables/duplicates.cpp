#include "report/tables/duplicates.hpp"

#include "io/utf8.hpp"

namespace warpmate {
namespace {

Table<Duplicate> make_duplicate_table() {
  using namespace column;
  using Row = const Duplicate&;
  Table<Duplicate> table;
  table.add<Text>("file", [](Row row) { return io::as_utf8(row.dropped.file); });
  table.add<Integer>("game", [](Row row) { return row.dropped.number; });
  table.add<Text>("kept_file", [](Row row) { return io::as_utf8(row.kept.file); });
  table.add<Integer>("kept_game", [](Row row) { return row.kept.number; });
  return table;
}

}  // namespace

const Table<Duplicate>& duplicate_table() {
  static const Table<Duplicate> table = make_duplicate_table();
  return table;
}

}  // namespace warpmate
