// The large network, which has the shape of Stockfish 15.1's. Each side's view of the board gives
// 1,024 sums, which are multiplied in pairs. The 1,024 products of both views then pass through
// three small layers. data/network/README.md has the arithmetic.
#pragma once

#include <cstdint>

#include "engine/scale.hpp"
#include "warpmate/chess/position.hpp"

namespace warpmate::large {

/// Five kinds of piece for each side, and one plane for both kings.
inline constexpr int kPlanes = 11;
/// An input is a piece on a square, for one of the 32 squares of the viewer's king.
inline constexpr int kInputs = 32 * kPlanes * Square::kCount;
/// A further input whose weights are zero, which fills up a list of inputs.
inline constexpr int kNoInput = kInputs;
/// And one whose row is the bias that sums start from.
inline constexpr int kBias = kNoInput + 1;
/// The pairs of sums in one view.
inline constexpr int kPairs = 512;
/// The number of pieces chooses one of so many sets of later layers.
inline constexpr int kHeads = 8;
inline constexpr int kFirstOutputs = 16;
inline constexpr int kSecondOutputs = 32;
/// The largest activation in any layer.
inline constexpr int kTop = 127;

/// Two sums that will be multiplied share a word, as `first + 65536 * second`, so that one 32-bit
/// addition updates both. A negative first sum borrows one from the second. That does no harm,
/// because their product is then zero.
struct alignas(128) Row : Array<std::uint32_t, kPairs> {};

/// The part of the score that is a plain sum over the pieces, for each head.
struct alignas(32) Material : Array<std::int32_t, kHeads> {};

/// Four bytes, the first in the lowest bits: activations, or signed weights.
using Quad = std::uint32_t;

template <int Inputs, int Outputs>
struct Layer {
  static constexpr int kQuads = Inputs / 4;

  alignas(64) Array<Array<Quad, Outputs>, kQuads> weights;
  Array<std::int32_t, Outputs> bias;
};

struct Head {
  /// Its inputs are the mover's products, and then the opponent's.
  Layer<2 * kPairs, kFirstOutputs> first;
  /// Its inputs are the first layer's outputs squared, and then as they are. The last of those
  /// outputs has weights of zero here, and goes straight to the score.
  Layer<2 * kFirstOutputs, kSecondOutputs> second;
  Array<std::int32_t, kSecondOutputs> last_weights;
  std::int32_t last_bias;
};

struct Network {
  Array<Row, kBias + 1> rows;
  Array<Material, kNoInput + 1> material;
  Array<Head, kHeads> heads;
  ScoreScale scale;
};

/// How one side sees the board: as White, and mirrored so that its king is on files e to h.
class View {
 public:
  WM_HD View(Color viewer, Square king)
      : viewer_(index_of(viewer)), flip_(56 * viewer_ + (king.file() < 4 ? 7 : 0)) {
    const Square seen(king.index() ^ flip_);
    first_plane_ = (4 * (7 - seen.rank()) + 7 - seen.file()) * kPlanes;
  }

  /// Of the piece that stands on `square`.
  [[nodiscard]] WM_HD int input(const Position& position, Square square) const {
    // A nibble for each piece by its index, from the right.
    constexpr std::uint64_t kPlaneOfPiece = 0x98AA'7632'5410;
    const int piece = position.piece_on(square).index() ^ viewer_;
    const int plane = static_cast<int>(kPlaneOfPiece >> (4 * piece & 63)) & 15;
    return (first_plane_ + plane) * Square::kCount + (square.index() ^ flip_);
  }

 private:
  int viewer_;
  int flip_;
  int first_plane_;
};

WM_HD int head_for(const Position& position) {
  return lesser((count_bits(position.occupied()) - 1) >> 2, kHeads - 1);
}

// The activations of the later layers.

WM_HD int clipped(int sum) { return clamped(sum >> 6, 0, +kTop); }

WM_HD int clipped_square(int sum) {
  const int size = lesser(magnitude(sum), 8191);
  return size * size >> 19;
}

/// The network's score for the mover, in Stockfish's units, of which 361 make a pawn. `lead` is the
/// mover's `Material` less the opponent's, and `shortcut` the first layer's last output.
WM_HD int score_of(int lead, int last_output, int shortcut) {
  constexpr int kLargest = 1 << 23;  // so that no file can overflow the product
  return (lead / 2 + last_output + clamped(shortcut, -kLargest, +kLargest) * 150 / kTop) / 16;
}

}  // namespace warpmate::large
