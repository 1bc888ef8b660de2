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
};

/// Fathom's state is global, so a process may have one of these at a time. Any number of threads
/// may use it.
class Fathom {
 public:
  /// `folders` has colons between them. Throws std::runtime_error if the library is missing.
  explicit Fathom(const std::string& folders);
  Fathom(const Fathom&) = delete;
  Fathom& operator=(const Fathom&) = delete;
  /// The tables stay mapped until others are opened: Debian's build prints a false error for each
  /// one that it unmaps.
  ~Fathom() = default;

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

  int men_;
};

}  // namespace warpmate
