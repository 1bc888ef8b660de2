// Numbers of move sequences.
#pragma once

#include "warpmate/base/portability.hpp"

namespace warpmate {

using Count = __uint128_t;

/// Sums and products stop here rather than wrap, so an overflow cannot pass for a count.
inline constexpr Count kTooMany = ~Count{0};

WM_HD constexpr Count add_counts(Count a, Count b) { return a + b < a ? kTooMany : a + b; }

inline Count multiply_counts(Count a, Count b) {
  Count product = 0;
  return __builtin_mul_overflow(a, b, &product) ? kTooMany : product;
}

}  // namespace warpmate
