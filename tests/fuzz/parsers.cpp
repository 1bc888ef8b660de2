#include "parsers.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "engine/loaded_networks.hpp"
#include "perft/suite.hpp"
#include "report/page/page_game.hpp"
#include "report/pgn/annotated_pgn.hpp"
#include "report/tables/columns.hpp"
#include "store/checkpoint.hpp"
#include "store/part.hpp"
#include "store/perft_checkpoint.hpp"
#include "support/trickle.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate::testing {
namespace {

void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

template <typename Read>
bool accepts(Read read) {
  try {
    read();
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

template <typename Read>
bool accepts_file(std::string_view bytes, Read read) {
  static const int file = memfd_create("input", 0);
  require(ftruncate(file, 0) == 0 && pwrite(file, bytes.data(), bytes.size(), 0) >= 0, "a file");
  return accepts([&] { read("/proc/self/fd/" + std::to_string(file)); });
}

void use(const CheckedGame& game) {
  CheckedGame again;
  write_converted(again.record.text, game, Notation::San);
  check(again);
  require(again.status == GameStatus::Ok && again.moves == game.moves, "what we write, we read");
  GameRecord record = record_of(game, 1, read_evals(game), {}, OpeningNames({}));
  record.remarks = remarks_of(game, record);
  std::string rows = page_game_of(record);
  static const Table<MoveRow> moves = make_move_table({});
  for (const MoveRecord& move : record.moves)
    moves.write_row(rows, RowFormat::Csv, {record, move, 1});
}

bool read_games(std::string_view text, const ReadingOptions& options) {
  bool is_any_valid = false;
  for (pgn::Record& record : split(text, 4096)) {
    CheckedGame game;
    game.record = std::move(record);
    check(game, options);
    require(game.status != GameStatus::Invalid || game.diagnostics.has_error(), "a cause is named");
    if (game.status != GameStatus::Ok) continue;
    use(game);
    is_any_valid = true;
  }
  return is_any_valid;
}

/// A FEN or EPD, and then a move on the next line.
bool read_position(std::string_view text) {
  const std::size_t end = std::min(text.find('\n'), text.size());
  const ParsedFen parsed = parse_epd(text.substr(0, end), CastlingRules::Chess960);
  if (!parsed.ok()) return false;
  const std::string fen = to_fen(parsed.position);
  require(to_fen(parse_fen(fen, CastlingRules::Chess960).position) == fen, "a FEN comes back");
  static_cast<void>(parse_uci(pgn::trim(text.substr(end)), parsed.position));
  return true;
}

bool has_valid_row(const std::vector<SuiteRow>& rows) {
  return std::ranges::any_of(rows, [](const SuiteRow& row) { return row.error.empty(); });
}

bool read_text_suite(std::string_view text) {
  std::vector<SuiteRow> rows;
  Trickle source(text, 4096);
  pgn::Splitter lines(source, 4096);
  while (const auto line = lines.next_line()) read_suite_line(line->text, line->start.line, rows);
  return has_valid_row(rows);
}

bool read_stored(std::string_view bytes) {
  const auto part = [](const std::string& path) {
    for (PartReader reader(path, {}); reader.next();) continue;
  };
  const auto request = [](const std::string& path) { static_cast<void>(read_checkpoint(path)); };
  const auto perft = [](const std::string& path) { read_checkpoint(path, "00000000"); };
  return accepts_file(bytes, part) || accepts_file(bytes, request) || accepts_file(bytes, perft) ||
         accepts([&] { networks_from(bytes); });
}

}  // namespace

const std::map<std::string, std::function<bool(std::string_view)>>& parsers() {
  using Text = std::string_view;
  static const std::map<std::string, std::function<bool(Text)>> all{
      {"pgn", [](Text text) { return read_games(text, {}); }},
      {"descriptive", [](Text text) { return read_games(text, {Notation::Descriptive}); }},
      {"letters",
       [](Text text) { return read_games(text, {.letters = {"K", "D", "T", "L", "S"}}); }},
      {"repair", [](Text text) { return read_games(text, {.repairs = true}); }},
      {"position", read_position},
      {"suite", read_text_suite},
      {"json", [](Text text) { return accepts([&] { read_json_suite(text); }); }},
      {"openings",
       [](Text text) {
         return accepts_file(
             text, [](const std::string& path) { const OpeningNames book(std::vector{path}); });
       }},
      {"stored", read_stored}};
  return all;
}

}  // namespace warpmate::testing
