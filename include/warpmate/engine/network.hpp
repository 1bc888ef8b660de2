// The evaluation network, (8 x 768 -> 256) x 2 -> 8 with squared clipped ReLU, in 16-bit integers.
// Where a side's king stands chooses its inputs, and the number of men chooses the output.
#pragma once

#include <cstdint>

#include "warpmate/chess/position.hpp"
#include "warpmate/engine/scale.hpp"

namespace warpmate {

inline constexpr int kKingZones = 8;
inline constexpr int kInputs = kKingZones * Placement::kCount;
inline constexpr int kHiddenUnits = 256;
inline constexpr int kOutputs = 8;
/// A hidden unit's 1.0, at which its activation is clipped.
inline constexpr int kActivationOne = 255;
/// No output weight is larger, so that a weight times an activation fits 16 bits.
inline constexpr int kMaxOutputWeight = 127;
/// The output sum that is worth one centipawn.
inline constexpr int kSumPerCentipawn = 8192;

struct alignas(64) Row : Array<std::int16_t, kHiddenUnits> {};

/// For the mover's hidden units, then the opponent's.
using OutputWeights = Array<Row, 2>;

struct Network {
  Array<Row, kInputs> inputs;
  Row hidden_bias;
  Array<OutputWeights, kOutputs> output;
  Array<std::int32_t, kOutputs> output_bias;
  ScoreScale scale;
};

/// The hidden layer before activation, as White and as Black see the board.
using Accumulator = Array<Row, 2>;

/// How one side sees the board: as White, and mirrored so that its king is on files e to h.
class View {
 public:
  WM_HD View(Color viewer, Square king)
      : flip_((viewer == Color::White ? 0 : Square::kCount + 56) | (king.file() < 4 ? 7 : 0)) {
    // A nibble for each of e1, f1, g1, h1, e2 and so on to h4, from the right.
    constexpr std::uint64_t kHomeZones = 0x5566'5566'3344'0012;
    const Square seen((king.index() ^ flip_) % Square::kCount);
    const int zone =
        seen.rank() < 4 ? static_cast<int>(kHomeZones >> (16 * seen.rank() + 4 * (seen.file() - 4)))
                        : kKingZones - 1;
    first_input_ = (zone & (kKingZones - 1)) * Placement::kCount;
  }
  WM_HD View(Color viewer, const Position& position) : View(viewer, position.king(viewer)) {}

  [[nodiscard]] WM_HD int input(Placement placement) const {
    return first_input_ + (placement.index() ^ flip_);
  }
  WM_HD bool operator==(const View& other) const {
    return flip_ == other.flip_ && first_input_ == other.first_input_;
  }

 private:
  int flip_;
  int first_input_;
};

/// Whether a king has moved so far that its side sees every man anew.
WM_HD bool changes_view(const BoardChange& change) {
  const Piece mover = change.lifted.piece();
  return mover.type() == PieceType::King && !(View(mover.color(), change.lifted.square()) ==
                                              View(mover.color(), change.dropped.square()));
}

WM_HD int output_for(const Position& position) {
  return lesser((count_bits(position.occupied()) - 1) / 4, kOutputs - 1);
}

}  // namespace warpmate
