// Syzygy tables. They correct the results of searches on the host, so any device can use them.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "analysis/syzygy/fathom.hpp"
#include "analysis/syzygy/table_files.hpp"
#include "backend/scheduler.hpp"

namespace warpmate {

/// The least score of a position that the tables call won.
inline constexpr Score kTableWin = 1000;

/// Any number of threads may use it.
class Tablebases {
 public:
  /// `folders` has colons between them. Throws std::runtime_error, naming the cause, for a folder
  /// without tables and for a file that is not a whole table.
  explicit Tablebases(const std::string& folders);

  [[nodiscard]] int men() const { return fathom_.men(); }
  /// For stored settings: "5 men, 290 files".
  [[nodiscard]] std::string description() const;
  [[nodiscard]] bool covers(const Position& position) const {
    return fathom_.probe(position).has_value();
  }

  /// Makes the result of a search of the `wanted` moves agree with the tables. The search's own
  /// move, line and mate stay where they do, since they are more natural than the tables'. Outside
  /// the tables, a capture that leads into them can only raise the score.
  void correct(const Position& position, const std::function<bool(Move)>& wanted,
               SearchResult& result) const;
  /// For a static score.
  [[nodiscard]] Score corrected(const Position& position, Score score) const;

 private:
  [[nodiscard]] std::vector<TableMove> known_moves(const Position& position) const;
  [[nodiscard]] Line line_from(const Position& position, TableMove first) const;
  void cut_at_first_error(Position position, Line& line) const;

  std::vector<std::string> files_;
  Fathom fathom_;
};

/// Null if `folders` is empty.
std::unique_ptr<const Tablebases> open_tablebases(const std::string& folders);

/// The same plan, with its results corrected. `tablebases` may be null.
std::unique_ptr<SearchPlan> with_tablebases(std::unique_ptr<SearchPlan> plan,
                                            const Tablebases* tablebases);

}  // namespace warpmate
