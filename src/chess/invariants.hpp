// What holds of every position that legal moves lead to. It is for assertions, and is slow.
#pragma once

#include "warpmate/chess/position.hpp"

namespace warpmate {

/// Whether setting the position up anew gives the same key and rights.
WM_HD bool equals_its_setup(const Position& position) {
  Position anew{};
  for (Bitboard men = position.occupied(); men != 0;) {
    const Square square = pop_square(men);
    anew.put(position.piece_on(square), square);
  }
  anew.set_side_to_move(position.side_to_move());
  anew.set_castling_rooks(position.castling_rooks());
  if (position.has_en_passant()) anew.offer_en_passant(position.en_passant_square());
  anew.set_counters(position.halfmove_clock(), position.move_number());
  return anew.repeats(position) && anew.key() == position.key();
}

WM_HD bool is_consistent(const Position& position) {
  const Color waiting = opponent(position.side_to_move());
  return count_bits(position.men(Color::White, PieceType::King)) == 1 &&
         count_bits(position.men(Color::Black, PieceType::King)) == 1 &&
         (position.plane(0) & position.plane(1) & position.plane(2)) == 0 &&
         (position.pawns() & kBackRanks) == 0 &&
         (position.castling_rooks() & ~position.rooks()) == 0 &&
         (position.attackers_of(position.king(waiting), position.occupied()) & position.ours()) ==
             0 &&
         equals_its_setup(position);
}

}  // namespace warpmate
