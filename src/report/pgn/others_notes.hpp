// What people and other programs have written into a game, which we could not write again.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "game/checked_game.hpp"

namespace warpmate {

struct OthersNotes {
  /// A hash of each comment, glyph, eval and move of a variation, with its place. They are sorted.
  std::vector<std::uint32_t> hashes;
  std::uint32_t variations = 0;  // a hash of all their moves; 0 for none
  bool has_clocks = false;       // which are not among the hashes
  /// These two are of the [%eval] commands of the main line.
  bool has_evals = false;
  bool has_unreadable_evals = false;
  std::string source;  // with such evals, the Warpmate tag, which may name their engine
};

/// For a game whose status is Ok. Our own notes and evals are left out.
OthersNotes others_notes_of(const CheckedGame& game);

}  // namespace warpmate
