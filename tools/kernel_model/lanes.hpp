// A word for each lane of a warp, and sets of lanes. The loops are written to be vectorised.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "kernel_model/kernel.hpp"

namespace warpmate::kernel_model {

using Word = std::uint32_t;
using Lanes = std::array<Word, kLanes>;
using LaneMask = std::uint32_t;

inline constexpr LaneMask kEveryLane = ~LaneMask{0};

/// `value(lane)` for each lane.
template <typename Value>
constexpr Lanes each_lane(Value value) {
  Lanes lanes{};
#pragma GCC unroll 1
  for (int lane = 0; lane < kLanes; ++lane) lanes[lane] = static_cast<Word>(value(lane));
  return lanes;
}

inline constexpr Lanes kLaneBits = each_lane([](int lane) { return Word{1} << lane; });

constexpr Lanes in_every_lane(Word word) {
  return each_lane([word](int /*lane*/) { return word; });
}

constexpr bool has_lane(LaneMask mask, int lane) { return (mask & kLaneBits[lane]) != 0; }

template <typename Condition>
LaneMask lanes_where(Condition condition) {
  LaneMask mask = 0;
#pragma GCC unroll 1
  for (int lane = 0; lane < kLanes; ++lane) {
    mask |= kLaneBits[lane] & (0U - static_cast<Word>(condition(lane)));
  }
  return mask;
}

template <typename Visit>
void for_each_lane(LaneMask mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(std::countr_zero(mask));
}

}  // namespace warpmate::kernel_model
