#include "jobs/outputs.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include "io/paths.hpp"
#include "pgn/writer.hpp"
#include "report/columns.hpp"
#include "report/page.hpp"

namespace warpmate {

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
    if (stream != MainStream && stream != RejectsStream && stream != PageStream)
      formats_[stream] = row_format_of(path);
    files_[stream].emplace(path);
  }
}

void Outputs::add_rows(Entry& entry, const Evals& evals) const {
  if (!has_tables_) return;
  GameRecord game = record_of(entry.game, entry.ordinal, evals, entry.facts, book_);
  const auto has_eval = [](const MoveRecord& move) { return move.eval.has_value(); };
  entry.is_annotated = entry.is_annotated || std::ranges::any_of(game.moves, has_eval);
  if (files_[MovesStream]) write_move_rows(entry.texts[MovesStream], formats_[MovesStream], game);
  if (files_[GamesStream])
    game_table().write_row(entry.texts[GamesStream], formats_[GamesStream], game);
  for (const Puzzle& puzzle : game.puzzles) {
    if (!files_[PuzzlesStream]) break;
    PuzzleLine& line = entry.puzzle_lines.emplace_back();
    line.position = position_to_solve({game, puzzle});
    puzzle_table().write_row(line.row, formats_[PuzzlesStream], {game, puzzle});
  }
  if (!has_summary()) return;
  entry.summary = std::make_unique<GameSummary>(summary_of(game));
  if (!page_has_room_) return;
  game.remarks = remarks_of(entry.game, game);
  entry.summary->page_game = page_game_of(game);
}

void Outputs::add_left_out(Entry& entry) const {
  if (files_[DuplicatesStream] && entry.duplicate) {
    duplicate_table().write_row(entry.texts[DuplicatesStream], formats_[DuplicatesStream],
                                *entry.duplicate);
  }
  if (!files_[RejectsStream] || entry.game.fit != Fit::Unplayable) return;
  const pgn::Record& record = entry.game.record;
  if (!entry.game.is_position) return pgn::write_unchanged(entry.texts[RejectsStream], record);
  entry.texts[RejectsStream] = record.text + (record.is_last_part ? "\n" : "");
}

void Outputs::begin() {
  const auto write_header = [this](Stream stream, const auto& table) {
    if (files_[stream]) files_[stream]->write(table.header(formats_[stream]));
  };
  write_header(DuplicatesStream, duplicate_table());
  write_header(MovesStream, move_table());
  write_header(GamesStream, game_table());
  write_header(PuzzlesStream, puzzle_table());
}

void Outputs::add(GameSummary& game) {
  summary_.add(game);
  page_has_room_ = !summary_.page_is_full;
}

bool Outputs::add_puzzle(std::string_view position) {
  return puzzles_.insert(std::hash<std::string_view>()(position)).second;
}

void Outputs::write(Entry& entry) {
  for (std::size_t stream = 0; stream < entry.texts.size(); ++stream) {
    if (files_[stream]) files_[stream]->write(entry.texts[stream]);
  }
  for (PuzzleLine& line : std::exchange(entry.puzzle_lines, {})) {
    if (!add_puzzle(line.position)) continue;
    files_[PuzzlesStream]->write(line.row);
    entry.puzzle_lines.push_back(std::move(line));
  }
  if (entry.summary) add(*entry.summary);
}

void Outputs::end() {
  if (io::Output* const players = file(PlayersStream)) {
    players->write(player_table().header(formats_[PlayersStream]));
    std::string row;
    for (const RankedPlayer& player : summary_.ranked_players(summary_.players.size())) {
      row.clear();
      player_table().write_row(row, formats_[PlayersStream], player);
      players->write(row);
    }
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
