// Fathom, the library that reads Syzygy tables. Debian has it only as a shared library, so it is
// loaded when tables are asked for, and the program starts without it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "warpmate/chess/position.hpp"

namespace warpmate {

/// For the side to move, with the fifty-move rule.
enum class TableResult : std::int8_t { Loss = -1, Draw = 0, Win = 1 };

constexpr TableResult opposite(TableResult result) {
  return static_cast<TableResult>(-static_cast<int>(result));
}

struct TableMove {
  Move move;
  TableResult result;
  int plies;  // to the next capture, pawn move or mate; 0 if that is not known
  /// Below 100 for a win or a loss that the fifty-move rule may cut short, for all that is known.
  int percent = 100;
};

struct FathomLibrary;

/// A process may have any number of these, and any number of threads may use each.
class Fathom {
 public:
  /// `folders` has colons between them, and `files` lists their tables. Throws std::runtime_error
  /// if the library is missing.
  Fathom(const std::string& folders, const std::vector<std::string>& files);

  /// The most that a table has.
  [[nodiscard]] int men() const { return men_; }
  /// From the WDL tables, as if the halfmove clock were 0.
  [[nodiscard]] std::optional<TableResult> probe(const Position& position) const;
  /// Every legal move, from the DTZ tables; none if one of those is missing.
  [[nodiscard]] std::vector<TableMove> probe_moves(const Position& position) const;

 private:
  [[nodiscard]] bool may_hold(const Position& position) const {
    return count_bits(position.occupied()) <= men_ && position.castling_rooks() == 0;
  }

  /// It stays until the process ends: Debian's build prints a false error for each table that it
  /// unmaps.
  const FathomLibrary* library_;
  int men_;
};

}  // namespace warpmate
