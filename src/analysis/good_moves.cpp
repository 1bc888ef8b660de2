#include "good_moves.hpp"

#include "reasons/good_move.hpp"
#include "single_search.hpp"
#include "warpmate/analysis/judgement.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

/// A move that so few nodes find is not hard.
constexpr std::uint32_t kShallowNodes = 30;
/// Below this, the player is lost whatever they do.
constexpr Score kLeastScore = -100;
/// How much Win% every other move must lose, beside an only move.
constexpr double kOnlyMoveGap = 15;
/// The same beside a move that leaves another piece to be taken, which is often mere luck.
constexpr double kLeftPieceGap = 8;
/// A first look at the other moves may put them this much Win% above a sacrifice.
constexpr double kScreenSlack = 3;
/// With another move that keeps this much, a sacrifice is not needed.
constexpr Score kWonAnyway = 700;

bool is_obvious(const Ply& ply) {
  return ply.position.is_capture(ply.played) || ply.played.is_promotion() ||
         is_in_check(ply.position);
}

/// The mover's, after the move.
Score score_of_move(const ScoredGame& scored, std::size_t ply) {
  return further(-scored[ply + 1].score, 1);
}

/// Of several ways to take the piece, the game's or the search's is likelier than the cheapest.
Move acceptance_of(const ScoredGame& scored, std::size_t ply) {
  const Move cheapest = sacrifice_acceptance(scored[ply].position, scored[ply].played);
  if (cheapest.is_null()) return cheapest;
  for (const Move reply :
       {scored[ply + 1].played, scored[ply + 1].recommendation().line.moves[0]}) {
    if (!reply.is_null() && reply.to() == cheapest.to()) return reply;
  }
  return cheapest;
}

}  // namespace

GoodMoveFinder::GoodMoveFinder(const ScoredGame& scored, std::span<const Mark> marks,
                               std::uint32_t nodes)
    : scored_(scored), nodes_(nodes) {
  for (std::size_t i = 0; i + 1 < scored.size(); ++i) {
    const Ply& ply = scored[i];
    if (!scored.is_judged(i) || marks[i] != Mark::None || score_of_move(scored, i) < kLeastScore ||
        scored.judgement_at(i) != Judgement::None)
      continue;
    // A short search seldom chooses a sacrifice, so that need not be its choice.
    const Move acceptance = acceptance_of(scored, i);
    const bool is_chosen = ply.search.line.length > 0 && ply.recommends_played_move();
    if (!acceptance.is_null() || (is_chosen && !is_obvious(ply)))
      candidates_.push_back({i, acceptance});
  }
}

void GoodMoveFinder::ask(Batch& batch) {
  if (round_ == Round::Done) return;
  for (Candidate& candidate : candidates_) {
    const Move played = scored_[candidate.ply].played;
    SingleSearch search{candidate.ply,
                        {},
                        RootMoves::AllBut,
                        played,
                        round_ == Round::Screen ? 1 + nodes_ / 20 : confirming_nodes()};
    if (round_ == Round::First) {
      search.root_moves = RootMoves::All;
      search.nodes = candidate.acceptance.is_null() ? kShallowNodes : nodes_ / 2;
      if (!candidate.acceptance.is_null()) search.detour = {played, candidate.acceptance};
    }
    candidate.job = add_single_search(batch, scored_, search);
  }
}

bool GoodMoveFinder::passes(const Candidate& candidate, const SearchResult& result) const {
  const Ply& ply = scored_[candidate.ply];
  const bool is_sacrifice = !candidate.acceptance.is_null();
  if (result.line.length == 0) return false;
  if (round_ == Round::First) {
    if (!is_sacrifice) return result.line.moves[0] != ply.played;
    return result.score >= kLeastScore &&
           stays_behind(ply.position,
                        {ply.position.after(ply.played), candidate.acceptance, moves_of(result)});
  }
  if (!is_sacrifice)
    return win_percent(std::min(ply.score, ply.search.score)) - win_percent(result.score) >=
           kOnlyMoveGap;
  const Score score = score_of_move(scored_, candidate.ply);
  const double gap = (candidate.acceptance.to() == ply.played.to() ? 0 : kLeftPieceGap) -
                     (round_ == Round::Screen ? kScreenSlack : 0);
  return result.score < kWonAnyway && win_percent(score) - win_percent(result.score) >= gap;
}

void GoodMoveFinder::receive(std::span<const SearchResult> results) {
  if (round_ == Round::Done) return;
  for (Candidate& candidate : candidates_) {
    (round_ == Round::First ? candidate.accepted : candidate.second_best) = results[candidate.job];
    nodes_spent_ += results[candidate.job].nodes;
  }
  std::erase_if(candidates_, [&](const Candidate& candidate) {
    return !passes(candidate, results[candidate.job]);
  });
  round_ = static_cast<Round>(static_cast<int>(round_) + 1);
}

std::string GoodMoveFinder::words_for(const Candidate& candidate) const {
  const Ply& ply = scored_[candidate.ply];
  if (!candidate.acceptance.is_null()) {
    const Variation accepted(ply.position.after(ply.played), candidate.acceptance,
                             moves_of(candidate.accepted));
    return explain_sacrifice(ply.position, ply.played, accepted, candidate.accepted.score);
  }
  const std::span<const Move> other = moves_of(candidate.second_best);
  return explain_only_move({.punishment = {ply.position, other.front(), other.subspan(1)},
                            .better = {ply.position, Move{}, moves_of(ply.search)},
                            .before = ply.score,
                            .after = further(candidate.second_best.score, -1),
                            .punishment_mates = is_loss(candidate.second_best.score)});
}

void GoodMoveFinder::add_to(GameNotes& notes) const {
  for (const Candidate& candidate : candidates_) {
    MoveNote& note = notes.moves[candidate.ply];
    note.is_praised = true;
    note.facts.mark = candidate.acceptance.is_null() ? Mark::Good : Mark::Brilliant;
    note.facts.best = scored_[candidate.ply].played;
    note.reason = words_for(candidate);
  }
  notes.nodes += nodes_spent_;
}

}  // namespace warpmate
