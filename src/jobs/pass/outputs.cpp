#include "jobs/pass/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <stdexcept>
#include <utility>

#include "game/facts/tags.hpp"
#include "io/paths.hpp"
#include "pgn/writer.hpp"
#include "report/page/page.hpp"
#include "report/page/page_game.hpp"

namespace warpmate {

bool OutputPaths::has_tables() const {
  return has_any(
      {MovesStream, CandidatesStream, GamesStream, PuzzlesStream, PlayersStream, PageStream});
}

bool OutputPaths::has_any(std::initializer_list<Stream> streams) const {
  return std::ranges::any_of(streams, [this](Stream stream) { return has(stream); });
}

Outputs::Outputs(const OutputPaths& paths)
    : sinks_(paths.sinks),
      has_tables_(paths.has_tables()),
      tags_(paths.tables.tags),
      has_found_tags_(tags_.size()),
      move_table_(make_move_table(paths.tables)),
      game_table_(make_game_table(paths.tables)),
      player_table_(make_player_table(paths.tables)),
      puzzles_are_games_(io::content_suffix(paths.paths[PuzzlesStream]) == ".pgn"),
      opening_names_(paths.openings),
      page_has_room_(!paths.paths[PageStream].empty()) {
  if (paths.has(CandidatesStream) && paths.tables.lines == 0)
    throw std::invalid_argument("--candidates needs the search of `annotate --lines`");
  if (!paths.student.empty()) {
    student_.emplace(paths.student);
    summary_.room = Summary::kStudentsRoom;
  }
  if (std::ranges::count(paths.paths, io::kStandardStream) > 1) {
    throw std::invalid_argument("only one output can go to standard output; see -o and --no-pgn");
  }
  for (std::size_t stream = 0; stream < kStreams; ++stream) {
    const std::string& path = paths.paths[stream];
    if (sinks_[stream] != nullptr) formats_[stream] = RowFormat::Packed;
    if (path.empty()) continue;
    const bool is_table = stream != MainStream && stream != RejectsStream && stream != PageStream &&
                          !(stream == PuzzlesStream && puzzles_are_games_);
    if (is_table) formats_[stream] = row_format_of(path);
    files_[stream].emplace(path);
  }
  begin_sinks();
  if (has(MovesStream)) needs_ |= move_table_.needs();
  if (has(GamesStream)) needs_ |= game_table_.needs();
  if (has_summary() || student_ || has(PuzzlesStream)) needs_ = part::kAll;
}

void Outputs::begin_sinks() {
  const auto begin_sink = [this](Stream stream, auto& table) {
    if (sinks_[stream] != nullptr) table.begin(*sinks_[stream]);
  };
  if (sinks_[MovesStream] != nullptr && sinks_[MovesStream]->wanted_columns())
    add_board_columns(move_table_);
  begin_sink(MovesStream, move_table_);
  begin_sink(CandidatesStream, candidate_table_);
  begin_sink(GamesStream, game_table_);
  begin_sink(PlayersStream, player_table_);
}

void Outputs::put(Stream stream, std::string_view text) {
  if (files_[stream]) files_[stream]->write(text);
  if (sinks_[stream] != nullptr) sinks_[stream]->write(text);
}

void Outputs::identify_student(Reader& reader, const ReadingOptions& reading,
                               const std::stop_token& stop) {
  const auto is_named = [this](const pgn::Game& tags) { return student_->is_named_exactly(tags); };
  if (student_ && reader.has_game_ahead(is_named, reading, stop))
    student_->leave_out_longer_names();
}

void Outputs::add_rows(Entry& entry, const Evals& evals, const SearchFacts& facts,
                       std::vector<MoveRemarks> remarks) const {
  const std::optional<Color> student =
      student_ ? student_->color_in(entry.game.written) : std::nullopt;
  if (!has_tables_ && !student) return;
  GameRecord game = record_of(entry.game, entry.ordinal, evals, facts, opening_names_, needs_);
  for (std::size_t i = 0; i < tags_.size(); ++i) {
    game.tag_values.push_back(known_tag(entry.game.written, tags_[i]));
    if (!has_found_tags_[i] && entry.game.written.find_tag(tags_[i]) != nullptr)
      has_found_tags_[i] = true;
  }
  game.student = student;
  if (student) {
    entry.tally.student = student_totals_of(game);
    entry.rows.student_name = game.players[index_of(*student)].name;
  }
  const auto has_eval = [](const MoveRecord& move) { return move.eval.has_value(); };
  entry.tally.has_evals = entry.tally.has_evals || std::ranges::any_of(game.moves, has_eval);
  add_table_rows(entry.rows, game);
  if (!has_summary()) return;
  entry.rows.summary = std::make_unique<GameSummary>(summary_of(game));
  if (student_ && !student) return;
  entry.rows.summary->page_game.emplace();
  if (!page_has_room_) return;
  game.remarks = remarks.empty() ? remarks_of(entry.game, game) : std::move(remarks);
  entry.rows.summary->page_game = page_game_of(game);
}

void Outputs::add_table_rows(EntryRows& rows, const GameRecord& game) const {
  std::vector<MoveRow> moves;
  if (has(MovesStream) || has(CandidatesStream)) {
    moves.reserve(game.moves.size());
    for (const MoveRecord& move : game.moves) moves.push_back({game, move, moves.size() + 1});
  }
  if (has(MovesStream)) {
    const std::size_t usual_row_bytes = formats_[MovesStream] == RowFormat::JsonLines ? 500 : 250;
    rows.texts[MovesStream].reserve(usual_row_bytes * moves.size());
    move_table_.write_rows(rows.texts[MovesStream], formats_[MovesStream], moves);
  }
  for (std::size_t ply = 0; has(CandidatesStream) && ply < moves.size(); ++ply) {
    for (std::size_t rank = 1; rank <= moves[ply].move.facts.candidates.size(); ++rank)
      candidate_table_.write_row(rows.texts[CandidatesStream], formats_[CandidatesStream],
                                 {moves[ply], rank});
  }
  if (has(GamesStream)) game_table_.write_row(rows.texts[GamesStream], formats_[GamesStream], game);
  if (!files_[PuzzlesStream]) return;
  for (const Puzzle& puzzle : game.puzzles) {
    PuzzleLine& line = rows.puzzles.emplace_back();
    line.position = position_to_solve({game, puzzle});
    puzzles_are_games_ ? write_puzzle_game(line.row, {game, puzzle})
                       : puzzle_table_.write_row(line.row, formats_[PuzzlesStream], {game, puzzle});
  }
}

void Outputs::add_left_out(Entry& entry) const {
  if (files_[DuplicatesStream] && entry.duplicate) {
    duplicate_table().write_row(entry.rows.texts[DuplicatesStream], formats_[DuplicatesStream],
                                *entry.duplicate);
  }
  if (!files_[RejectsStream] || entry.game.fit != Fit::Unplayable) return;
  const pgn::Record& record = entry.game.record;
  if (!entry.game.is_position) return pgn::write_unchanged(entry.rows.texts[RejectsStream], record);
  entry.rows.texts[RejectsStream] = record.text + (record.is_last_part ? "\n" : "");
}

void Outputs::begin() {
  const auto write_header = [this](Stream stream, const auto& table) {
    if (files_[stream]) files_[stream]->write(table.header(formats_[stream]));
  };
  write_header(DuplicatesStream, duplicate_table());
  for_each_table(write_header);
}

void Outputs::add(GameSummary& game) {
  summary_.add(game);
  page_has_room_ = !summary_.page_is_full;
}

bool Outputs::add_puzzle(std::string_view position) {
  return puzzles_.insert(std::hash<std::string_view>()(position)).second;
}

void Outputs::write(EntryRows& rows) {
  for (std::size_t stream = 0; stream < rows.texts.size(); ++stream) {
    if (!rows.texts[stream].empty()) put(static_cast<Stream>(stream), rows.texts[stream]);
  }
  for (PuzzleLine& line : std::exchange(rows.puzzles, {})) {
    if (!add_puzzle(line.position)) continue;
    files_[PuzzlesStream]->write(line.row);
    rows.puzzles.push_back(std::move(line));
  }
  if (rows.summary) add(*rows.summary);
  constexpr std::size_t kMostNames = 10;
  if (!rows.student_name.empty() && student_names_.size() < kMostNames)
    student_names_.emplace(PlayerName(rows.student_name).key(), rows.student_name);
}

void Outputs::end(const Totals& totals, Observer& observer) {
  if (student_names_.size() > 1) {
    observer.on_notice(fmt::format("--student fits several names, which count as one player: {}",
                                   fmt::join(student_names_ | std::views::values, "; ")));
  }
  if (has(PlayersStream)) {
    put(PlayersStream, player_table_.header(formats_[PlayersStream]));
    std::string row;
    for (const RankedPlayer& player : summary_.ranked_players(summary_.players.size())) {
      row.clear();
      player_table_.write_row(row, formats_[PlayersStream], player);
      put(PlayersStream, row);
    }
  }
  if (io::Output* const page = file(PageStream))
    page->write(page_of(summary_, student_ ? &totals.student : nullptr));
}

void Outputs::note_absent_tags(Observer& observer) const {
  for (std::size_t i = 0; i < tags_.size() && has_tables_; ++i) {
    if (!has_found_tags_[i])
      observer.on_notice(fmt::format("--column {}: no game has that tag", tags_[i]));
  }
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
