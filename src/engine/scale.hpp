// Turns the network's units into the centipawns that are printed: those of Stockfish since 15.1.
#pragma once

#include <cstdint>

#include "warpmate/chess/position.hpp"
#include "warpmate/engine/score.hpp"

namespace warpmate {

/// Both sides' material in pawns, which is 78 at the start.
WM_HD int total_material(const Position& position) {
  return count_bits(position.pawns()) + 3 * count_bits(position.knights() | position.bishops()) +
         5 * count_bits(position.rooks()) + 9 * count_bits(position.queens());
}

/// What is added to the size of a score, on a grid of materials and sizes. It runs in straight
/// lines between the points, and stays level past the last. All zero, it changes nothing.
struct ScoreScale {
  static constexpr int kMaterials = 6;
  static constexpr int kMaterialStep = 16;
  static constexpr int kSizes = 32;
  static constexpr int kSizeStep = 64;

  Array<Array<std::int16_t, kSizes>, kMaterials> offsets;

  /// For the score of `position`, static or searched. A draw or a mate stays as it is.
  [[nodiscard]] WM_HD Score apply(Score score, const Position& position) const {
    if (is_mate(score)) return score;
    const int size = lesser(magnitude(score), (kSizes - 1) * kSizeStep);
    const int material = lesser(total_material(position), (kMaterials - 1) * kMaterialStep);
    const int column = lesser(size / kSizeStep, kSizes - 2);
    const int row = lesser(material / kMaterialStep, kMaterials - 2);
    const auto along = [&](int at) {
      return mix(offsets[at][column], offsets[at][column + 1], size - column * kSizeStep,
                 kSizeStep);
    };
    constexpr int kOne = kSizeStep * kMaterialStep;
    const int offset =
        mix(along(row), along(row + 1), material - row * kMaterialStep, kMaterialStep);
    const int scaled = lesser((magnitude(score) * kOne + offset + kOne / 2) / kOne, kMaxCentipawns);
    return score < 0 ? -scaled : scaled;
  }

 private:
  /// `steps` times the value that is `taken` of them from `first` towards `last`.
  WM_HD static int mix(int first, int last, int taken, int steps) {
    return first * (steps - taken) + last * taken;
  }
};

}  // namespace warpmate
