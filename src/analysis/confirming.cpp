#include "confirming.hpp"

#include <algorithm>
#include <optional>

#include "doubt.hpp"
#include "tuning.hpp"

namespace warpmate {
namespace {

/// Whether the mover soon has half of the loss back. Then the move may be a sacrifice whose point
/// only the searches of later positions can see.
bool comes_back(const ScoredGame& scored, std::size_t ply) {
  const std::size_t end = std::min(ply + tuning::kComebackPlies, scored.size() - 1);
  for (std::size_t later = ply + 2; later <= end; ++later) {
    if (2 * fall_between(scored, ply, later) < fall_between(scored, ply, ply + 1)) return true;
  }
  return false;
}

/// How many levels less than the game's most doubtful moves this one needs, if it needs any.
std::optional<int> levels_spared(const ScoredGame& scored, std::size_t ply) {
  if (!scored.is_judged(ply)) return std::nullopt;
  const int fall = fall_between(scored, ply, ply + 1);
  if (fall >= tuning::kPlainFall && !comes_back(scored, ply)) return tuning::kPlainSpared;
  if (fall >= tuning::kLargeFall) return 0;
  if (fall >= tuning::kSmallFall) return tuning::kSmallSpared;
  if (fall >= tuning::kNearFall) return tuning::kNearSpared;
  // An error that is about a mate may cost no Win% at all.
  if (scored.judgement_at(ply) != Judgement::None) return tuning::kMostConfirmingLevel;
  return std::nullopt;
}

std::vector<int> levels_below(int top, const ScoredGame& scored,
                              const std::vector<std::optional<int>>& spared) {
  std::vector<int> levels(scored.size());
  const auto raise = [&](std::size_t ply, int level) {
    const Ply& known = scored[ply];
    const bool is_guess = known.source == Source::Search && !known.is_drawn &&
                          known.search.line.length > 0 && !is_mate(known.search.score);
    if (is_guess && level > known.level) levels[ply] = std::max(levels[ply], level);
  };
  for (std::size_t ply = 0; ply < spared.size(); ++ply) {
    if (!spared[ply]) continue;
    const int level = std::max(top - *spared[ply], +tuning::kLeastConfirmingLevel);
    // One level more would repeat most of the work that is done.
    const int reached = std::min(scored[ply].level, scored[ply + 1].level);
    if (reached >= tuning::kLeastConfirmingLevel && level < reached + tuning::kLeastStep) continue;
    raise(ply, level);
    raise(ply + 1, level);
    // The game's next move may show the point of this one, and an earlier move may be to blame.
    if (ply + 2 < scored.size()) raise(ply + 2, level - tuning::kNeighbourSpared);
    if (ply > 0) raise(ply - 1, level - tuning::kNeighbourSpared);
  }
  return levels;
}

/// A mate in three or fewer is certain, and worth a mark however little Win% it costs.
bool allows_short_mate(const Ply& known, const Ply& next) {
  return next.score >= mate_in(5) && !is_loss(score_of_better_move(known));
}

}  // namespace

Judgement confirmed_judgement(const ScoredGame& scored, std::size_t ply) {
  const Judgement judgement = scored.judgement_at(ply);
  const Ply& known = scored[ply];
  if (judgement == Judgement::None || !known.reply) return judgement;
  const Ply& next = scored[ply + 1];
  const int fall = fall_between(scored, ply, ply + 1);
  const int agreed =
      (fall + std::min(fall, fall_between(score_of_better_move(known), -next.score))) / 2;
  const int unseen = std::max(agreed - fall_between(known.first_score, -next.first_score), 0);
  const int sure = agreed - unseen * tuning::kUnseenShare / 100;
  if (sure < tuning::kSureInaccuracy && !allows_short_mate(known, next)) return Judgement::None;
  if (sure < tuning::kSureMistake) return Judgement::Inaccuracy;
  return agreed < tuning::kSureBlunder ? std::min(judgement, Judgement::Mistake) : judgement;
}

std::vector<int> confirming_levels(const ScoredGame& scored, std::int64_t screens) {
  std::vector<std::optional<int>> spared(scored.size() - 1);
  for (std::size_t ply = 0; ply < spared.size(); ++ply) spared[ply] = levels_spared(scored, ply);
  for (int top = tuning::kMostConfirmingLevel;; --top) {
    std::vector<int> levels = levels_below(top, scored, spared);
    std::int64_t cost = 0;
    for (const int level : levels) cost += level > 0 ? 1 << level : 0;
    // Each error will also need a search after its better move.
    for (std::size_t ply = 0; ply < spared.size(); ++ply) {
      if (scored.judgement_at(ply) != Judgement::None)
        cost += 1 << std::max(levels[ply + 1], scored[ply + 1].level);
    }
    if (cost <= screens || top == tuning::kLeastConfirmingLevel) return levels;
  }
}

}  // namespace warpmate
