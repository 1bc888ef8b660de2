// Lichess's formulas, so that our verdicts compare with those that players know.
#pragma once

#include <span>

#include "warpmate/analysis/notes.hpp"
#include "warpmate/chess/position.hpp"

namespace warpmate {

/// The standard start position's eval, which is taken as given and never printed.
inline constexpr Eval kStartPositionEval{Eval::Unit::Centipawns, 15};

/// The winning chances, from 0 to 100, of the side that is `centipawns` ahead.
double win_percent(int centipawns);
/// White's, as Lichess shows them and rates accuracy: of the eval as `capped_centipawns` has it.
double win_percent(Eval eval);
/// Mates and larger scores count as ten pawns.
int capped_centipawns(Eval eval);

/// Lichess's verdict on a move by `mover` that does not mate. Here alone it caps no eval.
Judgement judge(Eval before, Eval after, Color mover);

/// By the fifty-move rule, or because the position stands for the third time. `earlier` holds the
/// keys of the positions that led to it, oldest first.
bool can_claim_draw(const Position& position, std::span<const Key> earlier);

/// Whether `can_claim_draw` holds on either side of a move.
struct DrawClaims {
  bool before = false;
  bool after = false;
};

/// Our verdict on a move from `position` that does not mate. It is Lichess's, except that the only
/// legal move and a move while a draw can be claimed have none, and that a move which brings such
/// a claim about keeps at least the draw.
Judgement judge_move(const Position& position, Eval before, Eval after, DrawClaims claims);

/// What a reader is shown of a judgement. It is nothing where the game is decided by ten pawns
/// either way, unless a short mate was missed. Theory is Book unless it is a blunder.
Mark mark_of(Judgement judgement, Eval before, Eval after, Color mover, bool is_theory);

/// The run that made the evals may have doubted an error, and given it a milder mark or none.
Mark no_harsher_than(Mark mark, std::optional<Mark> earlier);

/// What a move cost its player.
struct MoveCost {
  double win_percent;  // at least 0
  int centipawns;      // at least 0
  double accuracy;
  Judgement judgement;
};

MoveCost cost_of_move(const Position& position, Eval before, Eval after, DrawClaims claims);

}  // namespace warpmate
