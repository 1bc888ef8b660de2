// The evaluation network, (768 -> 256) x 2 -> 1 with squared clipped ReLU, in 16-bit integers.
#pragma once

#include <cstdint>

#include "warpmate/chess/keys.hpp"

namespace warpmate {

inline constexpr int kHiddenUnits = 256;
/// A hidden unit's 1.0, at which its activation is clipped.
inline constexpr int kActivationOne = 255;
/// No output weight is larger, so that a weight times an activation fits 16 bits.
inline constexpr int kMaxOutputWeight = 127;
/// The output sum that is worth one centipawn.
inline constexpr int kSumPerCentipawn = 8192;

struct alignas(64) Row : Array<std::int16_t, kHiddenUnits> {};

struct Network {
  Array<Row, Placement::kCount> inputs;
  Row hidden_bias;
  Array<Row, 2> output;  // for the mover's hidden units, then the opponent's
  std::int32_t output_bias;
};

/// The hidden layer before activation, as White and as Black see the board.
using Accumulator = Array<Row, 2>;

}  // namespace warpmate
