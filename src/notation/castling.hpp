// How the letters of a FEN name castling rooks.
#pragma once

#include <initializer_list>

#include "warpmate/chess/position.hpp"

namespace warpmate {

/// The back-rank squares to one side of a king; none if it has left that rank.
inline Bitboard wing_of(const Position& position, Color color, bool kingside) {
  const Bitboard king = bit(position.king(color));
  const Bitboard rank = rank_squares(back_rank(color));
  if ((king & rank) == 0) return 0;
  return rank & ~king & (kingside ? ~(king - 1) : king - 1);
}

/// The rook that K or Q stands for, if there is one.
inline Bitboard outermost_rook(const Position& position, Color color, bool kingside) {
  Bitboard rooks = wing_of(position, color, kingside) & position.men(color, PieceType::Rook);
  if (!kingside) return rooks & (~rooks + 1);
  while (has_several(rooks)) pop_square(rooks);
  return rooks;
}

/// The squares from which a rook could castle in standard chess, given where the kings stand.
inline Bitboard standard_castling_squares(const Position& position) {
  Bitboard squares = 0;
  for (const Color color : {Color::White, Color::Black}) {
    const int rank = back_rank(color);
    if (position.king(color) == Square(4, rank)) squares |= bit({0, rank}) | bit({7, rank});
  }
  return squares;
}

}  // namespace warpmate
