// The names of men, material, tactics and achievements, for the comments on errors and good moves.
#pragma once

#include <string>

#include "achievements.hpp"
#include "patterns.hpp"

namespace warpmate {

/// "the knight on f6", and "the queen" or "the king" where there is only one.
std::string name_of(const Man& man);

/// "the queen for a rook", "the exchange", "two pawns"; "material" where no few words are right.
std::string name_of(const MaterialGain& gain);

/// "pawn ending", "rook ending" and so on, or only "ending".
std::string_view ending_name(const Position& position);

/// What follows "loses the rook", with the line's moves: "to Bxf7+, followed by the fork Ng5+".
std::string means_with_moves(const Variation& line, const MaterialGain& gain, const Tactic& tactic);
/// What follows "winning the rook", with its blank and without a move: " with a fork". It is empty
/// for a plain capture.
std::string means_without_moves(const MaterialGain& gain, const Tactic& tactic);

/// What a move does: "pin" and "the knight on f6 to the queen".
struct Deed {
  std::string_view verb;
  std::string object;

  [[nodiscard]] std::string infinitive() const;
  /// "pins the knight on f6 to the queen"
  [[nodiscard]] std::string present() const;
};

/// `player` is the side that achieves it.
Deed deed_of(const Achievement& achievement, Color player);

}  // namespace warpmate
