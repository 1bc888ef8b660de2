// Zobrist keys. They choose hash slots, so changing them changes search results.
#pragma once

#include <cstdint>

#include "warpmate/base/intrinsics.hpp"
#include "warpmate/chess/types.hpp"

namespace warpmate {

using Key = std::uint64_t;

/// A piece on a square, numbered from 0 to 767: an index for keys and for network inputs alike.
class Placement {
 public:
  static constexpr int kCount = Piece::kCount * Square::kCount;

  Placement() = default;
  WM_HD constexpr Placement(Piece piece, Square square)
      : index_(piece.index() * Square::kCount + square.index()) {}
  WM_HD static constexpr Placement none() { return Placement(-1); }
  WM_HD static constexpr Placement from_index(int index) { return Placement(index); }

  [[nodiscard]] WM_HD constexpr bool exists() const { return index_ >= 0; }
  [[nodiscard]] WM_HD constexpr int index() const { return index_; }
  [[nodiscard]] WM_HD constexpr Piece piece() const { return Piece::from_index(index_ >> 6); }
  [[nodiscard]] WM_HD constexpr Square square() const { return Square(index_ & 63); }

 private:
  WM_HD constexpr explicit Placement(int index) : index_(index) {}

  int index_;
};

/// Spreads a small number over 64 bits (the SplitMix64 generator's output step).
WM_HD constexpr Key scramble(std::uint64_t number) {
  Key key = number * 0x9E3779B97F4A7C15;
  key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9;
  key = (key ^ key >> 27) * 0x94D049BB133111EB;
  return key ^ key >> 31;
}

namespace detail {

using PlacementKeys = Array<Key, Placement::kCount>;

constexpr PlacementKeys make_placement_keys() {
  PlacementKeys keys{};
  for (int i = 0; i < Placement::kCount; ++i) keys[i] = scramble(i + 1);
  return keys;
}

WM_CONSTANT_TABLE(PlacementKeys, placement_keys, make_placement_keys())

}  // namespace detail

inline constexpr Key kBlackToMoveKey = scramble(Placement::kCount + 1);

WM_HD Key key_of(Placement placement) { return detail::placement_keys()[placement.index()]; }

/// The key of a position's castling and en passant rights; zero when it has none.
WM_HD constexpr Key key_of_rights(std::uint32_t rights) {
  return scramble(std::uint64_t{rights} << 10);
}

}  // namespace warpmate
