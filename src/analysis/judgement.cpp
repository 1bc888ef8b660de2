#include "warpmate/analysis/judgement.hpp"

#include <cmath>

namespace warpmate {
namespace {

/// For a mate walked into or let slip, by how decided the game is without it.
Judgement judge_mate(int lead) {
  if (lead > 999) return Judgement::Inaccuracy;
  return lead > 700 ? Judgement::Mistake : Judgement::Blunder;
}

Judgement judge_fall(double points) {
  if (points >= 15) return Judgement::Blunder;
  if (points >= 10) return Judgement::Mistake;
  return points >= 5 ? Judgement::Inaccuracy : Judgement::None;
}

}  // namespace

Eval Eval::from_score(Score score, Color side_to_move) {
  const int sign = side_to_move == Color::White ? 1 : -1;
  if (!warpmate::is_mate(score)) return {Unit::Centipawns, sign * score};
  const int moves = (kMate - magnitude(score) + 1) / 2;
  return {Unit::MovesToMate, sign * (score > 0 ? moves : -moves)};
}

double win_percent(int centipawns) { return 100 / (1 + std::exp(-0.00368208 * centipawns)); }

Judgement judge(Eval before, Eval after, Color mover) {
  const int sign = mover == Color::White ? 1 : -1;
  const int had = sign * before.value;
  const int has = sign * after.value;
  if (!before.is_mate() && !after.is_mate()) return judge_fall(win_percent(had) - win_percent(has));
  if (!before.is_mate()) return has < 0 ? judge_mate(-had) : Judgement::None;
  if (had < 0) return Judgement::None;
  if (!after.is_mate()) return judge_mate(has);
  return has < 0 ? Judgement::Blunder : Judgement::None;
}

}  // namespace warpmate
