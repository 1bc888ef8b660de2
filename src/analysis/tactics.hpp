// What a line wins for the side that starts it, and how. It says nothing rather than guess.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "warpmate/analysis/notes.hpp"
#include "warpmate/chess/position.hpp"

namespace warpmate {

/// The men that change hands in a line, with equal trades left out.
struct MaterialGain {
  std::vector<PieceType> won, lost;  // the dearest first
  int promotions = 0;                // the winner's, less the loser's
  int pawns = 0;                     // all that, by the usual values

  /// "the queen for a rook", "the exchange", "two pawns"; empty where no few words are right.
  [[nodiscard]] std::string name() const;
};

struct Tactic {
  Motif motif = Motif::None;
  MaterialGain material;
  bool is_immediate = false;  // the first move and the reply to it settle the gain
};

/// `line` is best play from `position`. `lead_up` is the move that led there from `before`, whose
/// own capture counts against the gain.
Tactic find_tactic(const Position& before, Move lead_up, std::span<const Move> line);

/// In pawns, by the usual values.
int material_lead(const Position& position, Color color);

/// Mate or BackRankMate, for a line that is known to lead to mate.
Motif kind_of_mate(Position position, std::span<const Move> line);

}  // namespace warpmate
