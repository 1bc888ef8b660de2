#include "jobs/outputs.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "io/paths.hpp"
#include "report/page.hpp"
#include "report/players.hpp"
#include "report/tables.hpp"

namespace warpmate {
namespace {

constexpr std::array<RowWriter, kGrowingStreams> kRowWriters{nullptr, write_move_rows,
                                                             write_game_row, write_puzzle_rows};

}  // namespace

bool OutputPaths::has_tables() const {
  return !std::ranges::all_of(std::span(paths).subspan(MovesStream), &std::string::empty);
}

Outputs::Outputs(const OutputPaths& paths)
    : has_tables_(paths.has_tables()),
      book_(paths.openings),
      page_has_room_(!paths.paths[PageStream].empty()) {
  if (std::ranges::count(paths.paths, io::kStandardStream) > 1) {
    throw std::invalid_argument("only one output can go to standard output; see -o and --no-pgn");
  }
  for (std::size_t stream = 0; stream < kStreams; ++stream) {
    const std::string& path = paths.paths[stream];
    if (path.empty()) continue;
    if (stream != MainStream && stream != PageStream) formats_[stream] = row_format_of(path);
    files_[stream].emplace(path);
  }
}

void Outputs::add_rows(Entry& entry, const CheckedGame& game) const {
  const GameReport report(game, entry.ordinal, entry.facts, book_);
  entry.is_annotated =
      entry.is_annotated || std::ranges::any_of(report.story.moves, [](const AssessedMove& move) {
        return move.eval.has_value();
      });
  for (std::size_t stream = MovesStream; stream < kGrowingStreams; ++stream) {
    if (files_[stream]) kRowWriters[stream](entry.texts[stream], formats_[stream], report);
  }
  if (!has_summary()) return;
  entry.digest = std::make_unique<Digest>(digest_of(report));
  if (page_has_room_) entry.digest->page_game = page_game_of(report);
}

void Outputs::add_rows_of_output(Entry& entry) const {
  if (!has_tables_) return;
  CheckedGame game;
  game.record.text = entry.output;
  check(game);
  // Notes can take a game past a limit of reading.
  if (game.status != GameStatus::Ok) {
    throw std::runtime_error(
        "game " + std::to_string(entry.ordinal) +
        " is too large for the tables: " + game.diagnostics.all().back().message);
  }
  add_rows(entry, game);
}

void Outputs::begin() {
  for (std::size_t stream = MovesStream; stream < kGrowingStreams; ++stream) {
    if (files_[stream] && formats_[stream] == RowFormat::Csv)
      files_[stream]->write(header_of(kRowWriters[stream]));
  }
}

void Outputs::add(Digest& digest) {
  summary_.add(digest);
  page_has_room_ = !summary_.page_is_full;
}

void Outputs::write(Entry& entry) {
  for (std::size_t stream = 0; stream < kGrowingStreams; ++stream) {
    if (files_[stream]) files_[stream]->write(entry.texts[stream]);
  }
  if (entry.digest) add(*entry.digest);
}

void Outputs::end() {
  if (io::Output* const players = file(PlayersStream)) {
    const auto write_row = [&](RowFormat format, std::string_view name,
                               const PlayerTotals& totals) {
      std::string row;
      write_player_row(row, format, name, totals);
      players->write(row);
    };
    if (formats_[PlayersStream] == RowFormat::Csv) write_row(RowFormat::CsvHeader, "", {});
    for (const auto& [name, totals] : summary_.ranked_players())
      write_row(formats_[PlayersStream], name, *totals);
  }
  if (io::Output* const page = file(PageStream)) page->write(page_of(summary_));
}

void Outputs::commit() {
  // A full disk must show before any file has taken its name.
  for (io::Output* const output : files()) output->finish();
  for (io::Output* const output : files()) output->commit();
}

std::vector<io::Output*> Outputs::files() {
  std::vector<io::Output*> open;
  for (std::optional<io::Output>& output : files_) {
    if (output) open.push_back(&*output);
  }
  return open;
}

}  // namespace warpmate
