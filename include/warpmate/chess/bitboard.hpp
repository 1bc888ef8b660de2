// Sets of squares.
#pragma once

#include <cstdint>

#include "warpmate/base/intrinsics.hpp"
#include "warpmate/chess/types.hpp"

namespace warpmate {

using Bitboard = std::uint64_t;

inline constexpr Bitboard kAllSquares = ~Bitboard{0};
inline constexpr Bitboard kLightSquares = 0x55AA55AA55AA55AA;
inline constexpr Bitboard kBackRanks = 0xFF000000000000FF;

WM_HD constexpr Bitboard bit(Square square) { return Bitboard{1} << square.index(); }
WM_HD constexpr Bitboard file_squares(int file) { return Bitboard{0x0101010101010101} << file; }
WM_HD constexpr Bitboard rank_squares(int rank) { return Bitboard{0xFF} << (8 * rank); }
WM_HD constexpr bool contains(Bitboard set, Square square) {
  return (set >> square.index() & 1) != 0;
}
WM_HD constexpr bool has_several(Bitboard set) { return (set & (set - 1)) != 0; }

/// The lowest square of a set that is not empty.
WM_HD Square first_square(Bitboard set) { return Square(lowest_bit(set)); }

WM_HD Square pop_square(Bitboard& set) {
  const Square square = first_square(set);
  set &= set - 1;
  return square;
}

/// The square that has `n` lower ones in the set, by bisection; some square if there is none.
WM_HD Square nth_square(Bitboard set, int n) {
  auto half = static_cast<std::uint32_t>(set);
  int index = 0;
  if (const int below = count_bits(half); n >= below) {
    n -= below;
    index = 32;
    half = static_cast<std::uint32_t>(set >> 32);
  }
  for (int width = 16; width > 0; width /= 2) {
    if (const int below = count_bits(half & ((1U << width) - 1)); n >= below) {
      n -= below;
      index += width;
      half >>= width;
    }
  }
  return Square(index);
}

/// Every square moved one rank in the direction of `color`'s pawns.
WM_HD constexpr Bitboard advanced(Bitboard set, Color color) {
  return color == Color::White ? set << 8 : set >> 8;
}

/// The squares directly left and right of those in the set.
WM_HD constexpr Bitboard beside(Bitboard set) {
  return (set & ~file_squares(0)) >> 1 | (set & ~file_squares(7)) << 1;
}

}  // namespace warpmate
