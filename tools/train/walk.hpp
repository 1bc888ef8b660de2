// The unit of training data. A file of it is an array of these, which only these tools read.
#pragma once

#include <array>
#include <cstdint>

#include "warpmate/chess/position.hpp"

namespace warpmate::train {

/// A line of play with some side moves, like a small search tree. Each position differs from the
/// last by a few men, so the teacher and the trainer touch a fifth of the rows that unrelated
/// positions would need.
struct Walk {
  static constexpr int kMoves = 19;
  static constexpr std::int16_t kNoScore = -32768;

  Position start{};
  /// A null move ends the walk.
  std::array<Move, kMoves> moves{};
  /// After each move, for the side to move, in the network's units. Only quiet positions have one.
  std::array<std::int16_t, kMoves> scores{};
  /// A bit for each move that is taken back before the next.
  std::uint32_t side_moves = 0;

  /// Calls `visit(position, score)` for each position that has a score.
  template <typename Visit>
  void for_each_scored(Visit visit) const {
    Position position = start;
    for (int i = 0; i < kMoves && !moves[i].is_null(); ++i) {
      const Position next = position.after(moves[i]);
      if (scores[i] != kNoScore) visit(next, scores[i]);
      if ((side_moves >> i & 1) == 0) position = next;
    }
  }
};
static_assert(sizeof(Walk) == 128);

/// Past this size, a score's errors hardly change the Win%.
inline std::int16_t walk_score(int units) {
  constexpr int kMostUnits = 4000;
  return static_cast<std::int16_t>(clamped(units, -kMostUnits, kMostUnits));
}

/// The squares on which two positions have different men.
inline Bitboard changed_squares(const Position& one, const Position& other) {
  Bitboard changed = one.men(Color::Black) ^ other.men(Color::Black);
  for (int i = 0; i < 3; ++i) changed |= one.plane(i) ^ other.plane(i);
  return changed;
}

/// A sequence of random numbers that is the same on every machine.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

  std::uint32_t below(std::uint64_t limit) {
    return static_cast<std::uint32_t>((scramble(++state_) >> 32) * limit >> 32);
  }

 private:
  std::uint64_t state_;
};

}  // namespace warpmate::train
