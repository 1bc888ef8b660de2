#include "doubt.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "tuning.hpp"
#include "warpmate/analysis/judgement.hpp"

namespace warpmate {
namespace {

using namespace tuning;

/// In hundredths of a point. Rounded, so that no choice hangs on a library's last bit.
int chances(Score score) {
  constexpr int kDecided = 1000;
  static const auto table = [] {
    std::array<int, kDecided + 1> values{};
    for (int i = 0; i <= kDecided; ++i)
      values[i] = static_cast<int>(std::lround(100 * win_percent(i)));
    return values;
  }();
  const int leaders = table[lesser(magnitude(score), kDecided)];
  return score < 0 ? 10'000 - leaders : leaders;
}

/// How far the position's Win% may be from the truth.
int likely_error(const Ply& ply) {
  if (ply.source != Source::Search || ply.is_drawn || is_mate(ply.score) ||
      ply.search.line.length == 0)
    return 0;
  const int swing = lesser(magnitude(ply.search.score - ply.search.earlier_score), 300);
  const int error =
      kErrorBase + (kErrorPerScore * magnitude(ply.score) + kErrorPerSwing * swing) / 100;
  return (chances(ply.score + error) - chances(ply.score - error)) / 2;
}

int fall(const ScoredGame& scored, std::size_t ply) { return fall_between(scored, ply, ply + 1); }

/// From 0 to 100: how easily those errors could change the verdict on the move from there.
int closeness(const ScoredGame& scored, std::size_t ply) {
  if (!scored.is_judged(ply)) return 0;
  const int errors = likely_error(scored[ply]) + likely_error(scored[ply + 1]);
  const int distance = fall(scored, ply) - kDoubtfulFall;
  const int reach = distance < 0 ? kDoubtReachBelow + kDoubtReachBelowPerError * errors / 100
                                 : kDoubtReachAbove + kDoubtReachAbovePerError * errors / 100;
  const int near = 100 * greater(reach - magnitude(distance), 0) / reach;
  const bool may_hide_error = distance < 0 && !scored[ply].recommends_played_move();
  return may_hide_error ? greater(near, +kLeastCloseness) : near;
}

}  // namespace

int fall_between(Score before, Score after) { return chances(before) - chances(after); }

int fall_between(const ScoredGame& scored, std::size_t ply, std::size_t later) {
  const Score score = scored[later].score;
  return fall_between(scored[ply].score, (later - ply) % 2 == 0 ? score : -score);
}

int level_deserved(const ScoredGame& scored, std::size_t ply) {
  const int verdicts = closeness(scored, ply) + (ply > 0 ? closeness(scored, ply - 1) : 0);
  const int doubt =
      likely_error(scored[ply]) * (kErrorWeight + kDoubtWeight * verdicts / 100) / 100;
  return lesser(
      static_cast<int>(std::bit_width(static_cast<unsigned>(doubt / kDoubtPerScreen))) - 1,
      +kTopLevel);
}

bool is_suspect(const ScoredGame& scored, std::size_t ply) {
  return scored.is_judged(ply) &&
         (fall(scored, ply) >= kVerifiedFall || scored.judgement_at(ply) != Judgement::None);
}

bool reaches_given_eval(const Ply& known, const SearchResult& found) {
  return is_win(known.score) ? is_win(found.score)
                             : fall_between(known.score, found.score) < tuning::kGivenShortfall;
}

}  // namespace warpmate
