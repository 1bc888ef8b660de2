#include "warpmate/analysis/judgement.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "warpmate/chess/endings.hpp"

namespace warpmate {
namespace {

constexpr int kCentipawnCap = 1000;

double compute_win_percent(int centipawns) {
  return 100 / (1 + std::exp(-0.00368208 * centipawns));
}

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

double win_percent(int centipawns) {
  static const auto usual = [] {
    std::array<double, 2 * kCentipawnCap + 1> table;
    for (int i = -kCentipawnCap; i <= kCentipawnCap; ++i)
      table[i + kCentipawnCap] = compute_win_percent(i);
    return table;
  }();
  return centipawns >= -kCentipawnCap && centipawns <= kCentipawnCap
             ? usual[centipawns + kCentipawnCap]
             : compute_win_percent(centipawns);
}

double win_percent(Eval eval) { return win_percent(capped_centipawns(eval)); }

int capped_centipawns(Eval eval) {
  return eval.is_mate() ? kCentipawnCap * std::clamp(eval.value, -1, 1)
                        : std::clamp(eval.value, -kCentipawnCap, kCentipawnCap);
}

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

bool can_claim_draw(const Position& position, std::span<const Key> earlier) {
  if (position.halfmove_clock() >= kFiftyMovePlies) return has_legal_move(position);
  return weigh_repetitions(Solo{}, position, earlier.data(), static_cast<int>(earlier.size()),
                           [](int /*plies_ago*/) { return 1; }) >= 2;
}

Judgement judge_move(const Position& position, Eval before, Eval after, DrawClaims claims) {
  if (claims.before) return Judgement::None;
  const Color mover = position.side_to_move();
  if (claims.after && (mover == Color::White ? after.value : -after.value) < 0) after = Eval{};
  const Judgement judgement = judge(before, after, mover);
  return judgement != Judgement::None && has_several_legal_moves(position) ? judgement
                                                                           : Judgement::None;
}

Mark mark_of(Judgement judgement, Eval before, Eval after, Color mover, bool is_theory) {
  constexpr int kDecided = 1000;
  constexpr int kShortMate = 3;
  if (is_theory && judgement != Judgement::Blunder) return Mark::Book;
  const int sign = mover == Color::White ? 1 : -1;
  const bool had_short_mate =
      before.is_mate() && sign * before.value > 0 && sign * before.value <= kShortMate;
  if (sign * capped_centipawns(before) <= -kDecided ||
      (sign * capped_centipawns(after) >= kDecided && !had_short_mate))
    return Mark::None;
  constexpr std::array kMarks{Mark::None, Mark::Inaccuracy, Mark::Mistake, Mark::Blunder};
  return kMarks[static_cast<std::size_t>(judgement)];
}

Mark no_harsher_than(Mark mark, std::optional<Mark> earlier) {
  return is_error(mark) && earlier ? std::min(mark, *earlier) : mark;
}

MoveCost cost_of_move(const Position& position, Eval before, Eval after, DrawClaims claims) {
  const int sign = position.side_to_move() == Color::White ? 1 : -1;
  const double fall = std::max(0.0, sign * (win_percent(before) - win_percent(after)));
  const double accuracy =
      103.1668100711649 * std::exp(-0.04354415386753951 * fall) - 2.166924740191411;
  return {fall, std::max(0, sign * (capped_centipawns(before) - capped_centipawns(after))),
          std::clamp(accuracy, 0.0, 100.0), judge_move(position, before, after, claims)};
}

}  // namespace warpmate
