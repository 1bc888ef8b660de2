#pragma once

#include "warpmate/chess/position.hpp"

namespace warpmate {

/// Whether the mover's king is safe once the one piece in `mover` has gone to `to`, by a move that
/// is neither castling nor en passant.
inline bool keeps_king_safe(const Position& position, Bitboard mover, Square to) {
  const Square king = (mover & position.kings()) != 0 ? to : position.king(position.side_to_move());
  const Bitboard blockers = (position.occupied() ^ mover) | bit(to);
  return (position.attackers_of(king, blockers) & position.theirs() & ~bit(to)) == 0;
}

}  // namespace warpmate
