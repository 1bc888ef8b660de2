// Lichess's formulas, so that our verdicts compare with those that players know.
#pragma once

#include "warpmate/analysis/notes.hpp"

namespace warpmate {

/// The standard start position's eval, which is taken as given and never printed.
inline constexpr Eval kStartPositionEval{Eval::Unit::Centipawns, 15};

/// The winning chances, from 0 to 100, of the side that is `centipawns` ahead.
double win_percent(int centipawns);

/// The verdict on a move by `mover` that does not mate.
Judgement judge(Eval before, Eval after, Color mover);

}  // namespace warpmate
