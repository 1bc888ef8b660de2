// By which means a line wins material or mates.
#pragma once

#include <vector>

#include "patterns.hpp"

namespace warpmate {

/// `gain` is what the line wins. The motif is Material where no other accounts for it.
Tactic find_tactic(const Variation& line, const MaterialGain& gain);

/// Each motif that has a part in the gain, or Material alone.
std::vector<Motif> motifs_of_gain(const Variation& line, const MaterialGain& gain);
/// The kind of mate first, and then the means, for a line that is known to lead to mate.
std::vector<Motif> motifs_of_mate(const Variation& line);

/// A deeper search often finds a way round a gain that starts quietly and takes long, or round a
/// small one that comes late.
bool is_certain(const Variation& line, const MaterialGain& gain, const Tactic& tactic);

/// That of the mate or the gain in the line; None if it has neither.
Motif motif_of(const Variation& line);

/// Whether the first move takes an undefended piece, other than to complete a trade.
bool takes_hanging_piece(const Variation& line);

/// Mate or BackRankMate, for a line that is known to lead to mate.
Motif kind_of_mate(const Variation& line);

}  // namespace warpmate
