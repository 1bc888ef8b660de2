// The evaluation network, (8 x 768 -> 256) x 2 -> 8 with squared clipped ReLU, in 16-bit integers.
// Where a side's king stands chooses its inputs, and the number of men chooses the output.
#pragma once

#include <cstdint>

#include "engine/scale.hpp"
#include "warpmate/chess/position.hpp"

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
  static constexpr int kCount = 4 * kKingZones;

  WM_HD View(Color viewer, Square king) {
    // A nibble for each of e1, f1, g1, h1, e2 and so on to h4, from the right.
    constexpr std::uint64_t kHomeZones = 0x5566'5566'3344'0012;
    const int flip = (viewer == Color::White ? 0 : Square::kCount + 56) | (king.file() < 4 ? 7 : 0);
    const Square seen((king.index() ^ flip) % Square::kCount);
    const int zone =
        seen.rank() < 4 ? static_cast<int>(kHomeZones >> (16 * seen.rank() + 4 * (seen.file() - 4)))
                        : kKingZones - 1;
    code_ = (zone & (kKingZones - 1)) << 8 | flip;
  }
  WM_HD View(Color viewer, const Position& position) : View(viewer, position.king(viewer)) {}

  [[nodiscard]] WM_HD int input(Placement placement) const {
    return zone() * Placement::kCount + (placement.index() ^ static_cast<int>(code_ & 0xFF));
  }
  [[nodiscard]] WM_HD Color viewer() const { return static_cast<Color>(code_ >> 3 & 1); }
  /// Below kCount, and different for each view.
  [[nodiscard]] WM_HD int index() const { return 4 * zone() + static_cast<int>(code_ >> 2 & 3); }
  WM_HD bool operator==(const View& other) const { return code_ == other.code_; }

 private:
  friend class Views;

  WM_HD explicit View(std::uint32_t code) : code_(code) {}
  [[nodiscard]] WM_HD int zone() const { return static_cast<int>(code_ >> 8); }

  std::uint32_t code_;  // the king's zone, above a byte of the bits that flip in a placement
};

/// Both sides' views in one word.
class Views {
 public:
  Views() = default;
  WM_HD explicit Views(const Position& position)
      : codes_(View(Color::White, position).code_ | View(Color::Black, position).code_ << 16) {}

  [[nodiscard]] WM_HD View of(Color viewer) const {
    return View(codes_ >> (16 * index_of(viewer)) & 0xFFFF);
  }
  WM_HD void set(View view) {
    codes_ ^= (of(view.viewer()).code_ ^ view.code_) << (16 * index_of(view.viewer()));
  }
  bool operator==(const Views&) const = default;

 private:
  std::uint32_t codes_;
};

WM_HD int output_for(const Position& position) {
  return lesser((count_bits(position.occupied()) - 1) >> 2, kOutputs - 1);
}

}  // namespace warpmate
