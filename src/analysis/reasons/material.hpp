// The material that a line wins, and its name.
#pragma once

#include <string>
#include <vector>

#include "variation.hpp"

namespace warpmate {

/// The men that change hands in the first plies of a line, with equal trades left out.
struct MaterialGain {
  std::vector<PieceType> won, lost;  // the dearest first
  int promotions = 0;                // the player's new pieces that survive, less the opponent's
  int pawns = 0;                     // all that, by the usual values
  int plies = 0;

  /// "the queen for a rook", "the exchange", "two pawns"; "material" where no few words are right.
  [[nodiscard]] std::string name() const;
  /// Two pawns' worth, or a piece even for less: either is enough to decide a game.
  [[nodiscard]] bool is_large() const {
    return pawns >= 2 || (pawns > 0 && !won.empty() && won.front() != PieceType::Pawn);
  }
  /// The same from the other side.
  [[nodiscard]] MaterialGain reversed() const { return {lost, won, -promotions, -pawns, plies}; }
};

MaterialGain gain_after(const Variation& line, int plies);

/// In pawns, after so many plies or at the end of the line, once the last capture is answered.
int settled_gain(const Variation& line, int plies);

/// What the player wins and keeps for some moves; no pawns if that is nothing. It
/// stops at a first pawn if `is_pawn_enough`, and otherwise where the forcing moves end.
MaterialGain lasting_gain(const Variation& line, bool is_pawn_enough);

}  // namespace warpmate
