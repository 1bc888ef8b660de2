#include "report/tables/annotated_games.hpp"

#include "io/utf8.hpp"
#include "pgn/text.hpp"

namespace warpmate {

Table<AnnotatedGameRow> make_annotated_game_table() {
  using column::Text;
  using Row = const AnnotatedGameRow&;
  Table<AnnotatedGameRow> table;
  table.add<column::Integer>("game", [](Row row) { return row.number; });
  table.add<Text>("pgn", [](Row row) { return io::as_utf8(row.pgn); });
  // We write one blank line after the tags.
  table.add<Text>("movetext", [](Row row) {
    return row.tag.empty() ? "" : io::as_utf8(pgn::trim(row.pgn.substr(row.pgn.find("\n\n"))));
  });
  table.add<Text>("Warpmate", [](Row row) { return row.tag; });
  return table;
}

}  // namespace warpmate
