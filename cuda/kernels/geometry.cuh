// Tables with which each lane of a warp answers for its own man, without a branch on its type.
#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

#include "warpmate/chess/attacks.hpp"
#include "warpmate/chess/keys.hpp"

namespace warpmate::gpu {

/// The last two are by target and then by square, so that a warp's reads lie together.
struct Geometry {
  /// Where a man could go on an empty board, or capture as a pawn. `Placement::none()` is first.
  Array<Bitboard, 1 + Placement::kCount> reach;
  Array<Bitboard, Square::kCount * Square::kCount> between;
  /// A bit for each piece that would attack the target from the square, on an empty board.
  Array<std::uint16_t, Square::kCount * Square::kCount> attackers;
};

namespace detail {

using warpmate::detail::AttackTables;
using warpmate::detail::Lines;

constexpr Bitboard attacks_on_empty_board(const AttackTables& tables, Piece piece, Square from) {
  const Lines& lines = tables.lines[from.index()];
  const PieceType type = piece.type();
  if (type == PieceType::Pawn) return pawn_attacks(bit(from), piece.color());
  if (type == PieceType::Knight) return tables.steps[from.index()].knight;
  if (type == PieceType::King) return tables.steps[from.index()].king;
  return (type != PieceType::Rook ? lines.diagonal | lines.antidiagonal : 0) |
         (type != PieceType::Bishop ? lines.file | lines.rank : 0);
}

constexpr Bitboard pushes_on_empty_board(Color color, Square from) {
  const Bitboard step = advanced(bit(from), color);
  return step | (advanced(step, color) & rank_squares(3 + index_of(color)));
}

constexpr void add_squares_between(Geometry& geometry, Square from, Bitboard line) {
  for (int target = 0; target < Square::kCount; ++target) {
    if (!contains(line, Square(target))) continue;
    const Bitboard end = bit(Square(target));
    geometry.between[target * Square::kCount + from.index()] =
        line & ((bit(from) - 1) ^ (end - 1)) & ~end;
  }
}

constexpr Geometry make_geometry() {
  const AttackTables& tables = warpmate::detail::attack_tables_on_host;
  Geometry geometry{};
  for (int from = 0; from < Square::kCount; ++from) {
    const Lines& lines = tables.lines[from];
    for (const Bitboard line : {lines.diagonal, lines.antidiagonal, lines.file, lines.rank})
      add_squares_between(geometry, Square(from), line);
  }
  for (int index = 0; index < Placement::kCount; ++index) {
    const Piece piece = Placement::from_index(index).piece();
    const Square from = Placement::from_index(index).square();
    const Bitboard attacks = attacks_on_empty_board(tables, piece, from);
    geometry.reach[1 + index] =
        attacks |
        (piece.type() == PieceType::Pawn ? pushes_on_empty_board(piece.color(), from) : 0);
    for (Bitboard rest = attacks; rest != 0; rest &= rest - 1) {
      geometry.attackers[std::countr_zero(rest) * Square::kCount + from.index()] |=
          1 << piece.index();
    }
  }
  return geometry;
}

}  // namespace detail

WM_CONSTANT_TABLE(Geometry, geometry, detail::make_geometry())

/// How a man stands to a square.
struct Aim {
  WM_HD Aim(Placement man, Square target) {
    const unsigned entry = target.index() * Square::kCount + man.square().index();
    between = geometry().between[entry];
    // For no man, this is a bit that is never set.
    is_aimed = (geometry().attackers[entry] >> (man.piece().index() & 31) & 1) != 0;
  }

  [[nodiscard]] WM_HD bool attacks(Bitboard blockers) const {
    return is_aimed & ((between & blockers) == 0);
  }

  Bitboard between;
  bool is_aimed;  // it would attack the square on an empty board
};

}  // namespace warpmate::gpu
