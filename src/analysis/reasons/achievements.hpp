// What the first move of a line achieves where no material is won, from the board alone.
#pragma once

#include <optional>
#include <vector>

#include "board.hpp"
#include "variation.hpp"
#include "warpmate/analysis/notes.hpp"

namespace warpmate {

/// The more telling ones come first.
enum class Idea : std::uint8_t {
  MateThreat,
  KingAttack,
  Opposition,
  TwoTargets,
  PassedPawnPush,
  Blockade,
  NewPassedPawn,
  NoCastling,
  ActiveKing,
  Pin,
  SeventhRank,
  Castling,
  DoubledPawns,
  IsolatedPawn,
  CentreBreak,
  Tempo,
  CentreSpace,
  DoubledRooks,
  Outpost,
  QueenTrade,
  BishopPair,
};

struct Achievement {
  Idea idea;
  Man man{}, other{};  // those that it is about; for a threat of mate, the first is the mating man
  int plies = 2;       // of the line, that show it

  [[nodiscard]] Motif motif() const;
};
using Achievements = std::vector<Achievement>;

/// Threats, and better squares for pieces and pawns.
void add_move_achievements(const Variation& line, Achievements& found);
/// A threat of mate, the start of an attack, and castling.
void add_king_achievements(const Variation& line, Achievements& found);
/// What the move changes in pawns and pieces, with the captures that it forces.
void add_structure_achievements(const Variation& line, Achievements& found);

/// The most telling achievement of `line` that could account for a loss of so much Win%, unless the
/// same side has it in `other` too. `score` is that side's in `line`.
std::optional<Achievement> achievement_beyond(const Variation& line, const Variation& other,
                                              double loss, int score);

}  // namespace warpmate
