// What a line achieves where it wins no material, from the board alone.
#pragma once

#include <string>
#include <vector>

#include "variation.hpp"
#include "warpmate/analysis/notes.hpp"

namespace warpmate {

struct Achievement {
  Motif motif;
  int weight;         // about how many points of Win% such a thing is worth
  std::string words;  // with the line's first move as their subject: "pins the knight on f6"
  int plies = 2;      // of the line, that show it
  bool is_capture = false;
};
using Achievements = std::vector<Achievement>;

/// What the first move does at once: threats, and better squares for pieces and pawns.
void add_move_achievements(const Variation& line, Achievements& found);
/// Mating threats, king hunts and a broken shelter, in the first few moves.
void add_king_achievements(const Variation& line, Achievements& found);
/// Passed pawns, weak pawns and trades, in the first few moves.
void add_structure_achievements(const Variation& line, Achievements& found);

/// Those of `line` that the same side does not have in `other` too, the weightiest first.
Achievements achievements_beyond(const Variation& line, const Variation& other);

}  // namespace warpmate
