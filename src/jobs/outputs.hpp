// The files that a job writes: PGN or text, the tables and the page.
#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/output.hpp"
#include "pipeline/entry.hpp"
#include "report/row.hpp"

namespace warpmate {

/// The options that name them, by Stream.
inline constexpr std::array<std::string_view, kStreams> kStreamOptions{
    "--output", "--moves", "--games", "--puzzles", "--players", "--html"};

struct OutputPaths {
  std::array<std::string, kStreams> paths{"-"};  // by Stream; empty for none
  std::vector<std::string> openings;

  [[nodiscard]] bool has_tables() const;
};

class Outputs {
 public:
  /// Opens every file, so that a name that cannot be written fails before any work is done.
  explicit Outputs(const OutputPaths& paths);

  /// Fills in an entry's rows from a game and its evals. On any thread.
  void add_rows(Entry& entry, const CheckedGame& game) const;
  /// From its annotated text, so that `annotate`, `report` and `merge` give the same rows.
  void add_rows_of_output(Entry& entry) const;
  [[nodiscard]] const OpeningBook& book() const { return book_; }

  /// The headers of the tables.
  void begin();
  /// The entries must come in order.
  void write(Entry& entry);
  /// The table of players and the page.
  void end();
  void commit();

  [[nodiscard]] io::Output* file(Stream stream) {
    return files_[stream] ? &*files_[stream] : nullptr;
  }
  /// Those that are open.
  [[nodiscard]] std::vector<io::Output*> files();

  /// Whether there are totals, which a resumed run has to rebuild from the digests of its games.
  [[nodiscard]] bool has_summary() const { return files_[PlayersStream] || files_[PageStream]; }
  void add(Digest& digest);

 private:
  bool has_tables_;
  OpeningBook book_;
  std::array<RowFormat, kStreams> formats_{};
  std::array<std::optional<io::Output>, kStreams> files_;
  Summary summary_;
  std::atomic<bool> page_has_room_;
};

}  // namespace warpmate
