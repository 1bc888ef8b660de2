// The material that a line wins.
#pragma once

#include <vector>

#include "variation.hpp"

namespace warpmate {

/// The men that change hands in the first plies of a line, with equal trades left out.
struct MaterialGain {
  std::vector<PieceType> won, lost;  // the dearest first
  int promotions = 0;                // the player's new pieces that survive, less the opponent's
  int pawns = 0;                     // all that, by the usual values
  int plies = 0;
  bool trades_minors = false;  // a knight or a bishop of each side is among the trades

  [[nodiscard]] bool wins_piece() const { return !won.empty() && won.front() != PieceType::Pawn; }
  /// Two pawns' worth, or a piece even for less: either is enough to decide a game.
  [[nodiscard]] bool is_large() const { return pawns >= 2 || (pawns > 0 && wins_piece()); }
  /// The same from the other side.
  [[nodiscard]] MaterialGain reversed() const {
    return {lost, won, -promotions, -pawns, plies, trades_minors};
  }
};

MaterialGain gain_after(const Variation& line, int plies);

/// In pawns, after so many plies or at the end of the line, once the last capture is answered.
int settled_gain(const Variation& line, int plies);

/// What the player wins and keeps for some moves; no pawns if that is nothing. It
/// stops at a first pawn if `is_pawn_enough`, and otherwise where the forcing moves end.
MaterialGain lasting_gain(const Variation& line, bool is_pawn_enough);

/// Two pawns' worth or more that the line ends up with, too slowly for its men to be named.
MaterialGain eventual_gain(const Variation& line);

}  // namespace warpmate
