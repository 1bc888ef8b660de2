// The files that a job writes: PGN or text, the tables and the page.
#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "io/output.hpp"
#include "pipeline/entry.hpp"
#include "report/table.hpp"

namespace warpmate {

/// The options that name them, by Stream.
inline constexpr std::array<std::string_view, kStreams> kStreamOptions{
    "--output", "--rejects", "--duplicates", "--moves",
    "--games",  "--puzzles", "--players",    "--html"};

struct OutputPaths {
  std::array<std::string, kStreams> paths{"-"};  // by Stream; empty for none
  std::vector<std::string> openings;

  [[nodiscard]] bool has_tables() const;
};

class Outputs {
 public:
  /// Opens every file, so that a name that cannot be written fails before any work is done.
  explicit Outputs(const OutputPaths& paths);

  [[nodiscard]] bool has_pgn() const { return files_[MainStream].has_value(); }
  [[nodiscard]] bool has_tables() const { return has_tables_; }
  /// Fills in a valid entry's rows from its game, its facts and these evals. On any thread.
  void add_rows(Entry& entry, const Evals& evals) const;
  /// Fills in what `--rejects` and `--duplicates` keep of an entry. On any thread.
  void add_left_out(Entry& entry) const;
  [[nodiscard]] const OpeningBook& book() const { return book_; }

  /// The headers of the tables.
  void begin();
  /// The entries must come in order. It takes out of one the puzzles that were written before.
  void write(Entry& entry);
  /// The table of players and the page.
  void end();
  void commit();

  [[nodiscard]] io::Output* file(Stream stream) {
    return files_[stream] ? &*files_[stream] : nullptr;
  }
  /// Those that are open.
  [[nodiscard]] std::vector<io::Output*> files();

  /// Whether there are totals, which a resumed run has to rebuild from the summaries of its games.
  [[nodiscard]] bool has_summary() const { return files_[PlayersStream] || files_[PageStream]; }
  void add(GameSummary& game);
  /// False if a puzzle with that position has been added before.
  bool add_puzzle(std::string_view position);
  [[nodiscard]] std::size_t puzzle_count() const { return puzzles_.size(); }

 private:
  bool has_tables_;
  OpeningBook book_;
  std::array<RowFormat, kStreams> formats_{};
  std::array<std::optional<io::Output>, kStreams> files_;
  Summary summary_;
  std::unordered_set<std::size_t> puzzles_;  // the hashes of their positions
  std::atomic<bool> page_has_room_;
};

}  // namespace warpmate
