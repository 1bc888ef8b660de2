// Static exchange evaluation: what happens if both sides keep capturing on one square.
#pragma once

#include "warpmate/chess/position.hpp"

namespace warpmate {

/// In pawns. The king is worth more than any exchange, so it captures only what is undefended.
WM_HD constexpr int material_value(PieceType type) {
  // A nibble for each type, from None at the right: 0, 1, 3, 3, 5, 15, 9.
  return 0x9F53310 >> (4 * index_of(type)) & 15;
}

/// The cheapest kind of man among `men`, which must not be empty, and narrows `men` to that kind.
WM_HD PieceType keep_cheapest(const Position& position, Bitboard& men) {
  Bitboard kept = men;
  PieceType type = PieceType::King;
  const auto prefer = [&](Bitboard kind, PieceType cheaper) {
    if ((men & kind) == 0) return;
    kept = men & kind;
    type = cheaper;
  };
  prefer(position.queens(), PieceType::Queen);
  prefer(position.rooks(), PieceType::Rook);
  prefer(position.bishops() | position.knights(), PieceType::Knight);
  prefer(position.pawns(), PieceType::Pawn);
  men = kept;
  return type;
}

/// Whether the mover ends up with less material, when `gain` is what the move itself wins and
/// `stake` is the value of the man that it leaves on the square. Pins are ignored.
WM_HD bool loses_exchange(const Position& position, Move move, int gain, int stake) {
  // What the last side to capture has to spare if it now loses that man.
  int margin = gain - stake;
  Bitboard blockers = position.occupied() ^ bit(move.from());
  Bitboard capturing = position.theirs();
  bool mover_captured_last = true;
  while (margin < 0) {
    Bitboard attackers = position.attackers_of(move.to(), blockers) & blockers & capturing;
    if (attackers == 0) break;
    margin = -margin - 1 - material_value(keep_cheapest(position, attackers));
    blockers ^= attackers & (0 - attackers);
    capturing ^= position.occupied();
    mover_captured_last = !mover_captured_last;
  }
  return !mover_captured_last;
}

}  // namespace warpmate
