// By which means a line wins material or mates.
#pragma once

#include <string>

#include "material.hpp"
#include "warpmate/analysis/notes.hpp"

namespace warpmate {

struct Tactic {
  Motif motif = Motif::Material;
  int ply = 0;              // of the move that makes it
  std::string_view noun{};  // "fork", where the move itself has a name
  std::string clause{};     // what follows the move, as in ", which traps the queen"

  /// "the fork Ng5+", or only the move.
  [[nodiscard]] std::string key_move(const Variation& line) const;
  /// From the line's first move on: "Bxf7+, followed by the fork Ng5+".
  [[nodiscard]] std::string means(const Variation& line) const;
};

/// `gain` is what the line wins. The motif is Material where no other accounts for it.
Tactic find_tactic(const Variation& line, const MaterialGain& gain);

/// A deeper search often finds a way round a gain that starts quietly and takes long, or round a
/// small one that only follows a trade or a check.
bool is_certain(const Variation& line, const MaterialGain& gain);

/// That of the mate or the gain in the line; None if it has neither.
Motif motif_of(const Variation& line);

/// Whether the first move takes an undefended piece, other than to complete a trade.
bool takes_hanging_piece(const Variation& line);

/// Mate or BackRankMate, for a line that is known to lead to mate.
Motif kind_of_mate(const Variation& line);

}  // namespace warpmate
