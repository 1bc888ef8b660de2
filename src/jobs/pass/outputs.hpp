// The files that a job writes: PGN or text, the tables and the page.
#pragma once

#include <array>
#include <atomic>
#include <map>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "io/output.hpp"
#include "jobs/pass/entry.hpp"
#include "jobs/pass/observer.hpp"
#include "jobs/pass/reader.hpp"
#include "report/record.hpp"
#include "report/student.hpp"
#include "report/tables/columns.hpp"
#include "report/tables/puzzles.hpp"

namespace warpmate {

/// The options that name them, by Stream.
inline constexpr std::array<std::string_view, kStreams> kStreamOptions{
    "--output", "--rejects", "--duplicates", "--moves", "--candidates",
    "--games",  "--puzzles", "--players",    "--html"};

struct OutputPaths {
  std::array<std::string, kStreams> paths{"-"};  // by Stream; empty for none
  std::vector<std::string> openings;
  TableOptions tables{};
  std::string student{};  // empty for none
  /// Whether the PGN may replace an input even if it holds less.
  bool overwrites = false;
  /// By Stream. Each that is set takes the place of a file, whose path must be empty.
  std::array<TableSink*, kStreams> sinks{};

  [[nodiscard]] bool has(Stream stream) const {
    return !paths[stream].empty() || sinks[stream] != nullptr;
  }
  [[nodiscard]] bool has_tables() const;
  [[nodiscard]] bool has_any(std::initializer_list<Stream> streams) const;
  [[nodiscard]] bool names_openings() const {
    return has_any({GamesStream, PuzzlesStream, PageStream});
  }
};

class Outputs {
 public:
  /// Opens every file, so that a name that cannot be written fails before any work is done.
  explicit Outputs(const OutputPaths& paths);

  [[nodiscard]] bool has_pgn() const { return has(MainStream); }
  [[nodiscard]] bool has_sink() const {
    return std::ranges::count(sinks_, nullptr) < std::ssize(sinks_);
  }
  [[nodiscard]] TableSink* sink(Stream stream) const { return sinks_[stream]; }
  /// What `add_rows` reads of a game's record.
  [[nodiscard]] RecordParts needs() const { return needs_; }
  [[nodiscard]] bool has_tables() const { return has_tables_; }
  /// Fills in a valid entry's rows from its game, these evals and these facts. On any thread.
  /// Without `remarks`, the page's are read from the game.
  void add_rows(Entry& entry, const Evals& evals, const SearchFacts& facts = {},
                std::vector<MoveRemarks> remarks = {}) const;
  [[nodiscard]] bool page_has_room() const { return page_has_room_; }
  [[nodiscard]] const std::optional<Student>& student() const { return student_; }
  /// Before any game is written: looks ahead for a selected game with the student's exact name.
  void identify_student(Reader& reader, const ReadingOptions& reading, const std::stop_token& stop);
  /// Fills in what `--rejects` and `--duplicates` keep of an entry. On any thread.
  void add_left_out(Entry& entry) const;
  [[nodiscard]] const OpeningNames& opening_names() const { return opening_names_; }

  /// Calls `visit(stream, table)` for the tables whose columns may differ between releases.
  template <typename Visit>
  void for_each_table(Visit visit) {
    if (files_[MovesStream]) visit(MovesStream, move_table_);
    if (files_[CandidatesStream]) visit(CandidatesStream, candidate_table_);
    if (files_[GamesStream]) visit(GamesStream, game_table_);
    if (files_[PuzzlesStream] && !puzzles_are_games_) visit(PuzzlesStream, puzzle_table_);
  }

  /// The headers of the tables.
  void begin();
  /// For the entries in order. It takes out the puzzles that were written before.
  void write(EntryRows& rows);
  /// The table of players and the page.
  void end(const Totals& totals, Observer& observer);
  /// For a run that has seen every game.
  void note_absent_tags(Observer& observer) const;
  void commit();

  [[nodiscard]] io::Output* file(Stream stream) {
    return files_[stream] ? &*files_[stream] : nullptr;
  }
  /// Those that are open.
  [[nodiscard]] std::vector<io::Output*> files();

  /// Whether there are totals, which a resumed run has to rebuild from the summaries of its games.
  [[nodiscard]] bool has_summary() const { return has(PlayersStream) || has(PageStream); }
  void add(GameSummary& game);
  /// False if a puzzle with that position has been added before.
  bool add_puzzle(std::string_view position);
  [[nodiscard]] std::size_t puzzle_count() const { return puzzles_.size(); }

 private:
  [[nodiscard]] bool has(Stream stream) const {
    return files_[stream] || sinks_[stream] != nullptr;
  }
  void begin_sinks();
  void put(Stream stream, std::string_view text);
  void add_table_rows(EntryRows& rows, const GameRecord& game) const;

  std::array<TableSink*, kStreams> sinks_;
  RecordParts needs_ = part::kNone;
  bool has_tables_;
  std::vector<std::string> tags_;  // that have columns
  mutable std::vector<std::atomic<bool>> has_found_tags_;
  Table<MoveRow> move_table_;
  Table<GameRecord> game_table_;
  Table<RankedPlayer> player_table_;
  Table<CandidateRow> candidate_table_ = make_candidate_table();
  Table<PuzzleRow> puzzle_table_ = make_puzzle_table();
  bool puzzles_are_games_;
  std::optional<Student> student_;
  std::map<std::string, std::string> student_names_;  // as the games have them, by their keys
  OpeningNames opening_names_;
  std::array<RowFormat, kStreams> formats_{};
  std::array<std::optional<io::Output>, kStreams> files_;
  Summary summary_;
  std::unordered_set<std::size_t> puzzles_;  // the hashes of their positions
  std::atomic<bool> page_has_room_;
};

}  // namespace warpmate
