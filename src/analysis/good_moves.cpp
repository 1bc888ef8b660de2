#include "good_moves.hpp"

#include <algorithm>

#include "reasons/board.hpp"
#include "reasons/praise.hpp"
#include "reasons/sacrifice.hpp"
#include "single_search.hpp"
#include "warpmate/analysis/judgement.hpp"

namespace warpmate {
namespace {

/// A move that so few nodes find is not hard.
constexpr std::uint32_t kShallowNodes = 30;
/// Below this, the player is lost whatever they do.
constexpr Score kLeastScore = -100;
/// How much Win% every other move must lose, beside an only move.
constexpr double kOnlyMoveGap = 15;

/// A sacrifice that keeps less than this only forces a draw.
constexpr Score kLeastSacrificeScore = 20;
// A sacrifice's gap is how much more Win% it keeps than the best other move.
/// That of a nearly best move.
constexpr double kLeastGap = -1;
/// The least where the other move wins too.
constexpr double kGapBeyondWin = 5;
/// The least where the move only leaves a piece to be taken, which is often mere luck.
constexpr double kLeftPieceGap = 8;
/// From this one on, a sacrifice that gains no advantage is the only defence.
constexpr double kOnlyDefenceGap = 8;
/// A first look at the other moves may put them this much too high.
constexpr double kScreenSlack = 3;
/// With another move that keeps this much, a sacrifice is needed only for a faster mate.
constexpr Score kWonAnyway = 700;
/// With a lead of more pawns than this, it is not needed even for that.
constexpr int kLargestLead = 5;

bool is_obvious(const Ply& ply) {
  return ply.position.is_capture(ply.played) || ply.played.is_promotion() ||
         is_in_check(ply.position);
}

/// The mover's, after the move.
Score score_of_move(const ScoredGame& scored, std::size_t ply) {
  return further(-scored[ply + 1].score, 1);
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
    const bool is_chosen = ply.search.line.length > 0 && ply.recommends_played_move();
    Candidate candidate{i, is_chosen && !is_obvious(ply)};
    for (const Move capture : acceptances_of(ply.position, ply.played))
      candidate.acceptances.push_back({capture});
    if (candidate.may_be_only_move || !candidate.acceptances.empty())
      candidates_.push_back(std::move(candidate));
  }
}

void GoodMoveFinder::ask(Batch& batch) {
  if (round_ == Round::Done) return;
  for (Candidate& candidate : candidates_) {
    const std::size_t ply = candidate.ply;
    const Move played = scored_[ply].played;
    if (round_ != Round::First) {
      const std::uint32_t nodes = round_ == Round::Screen ? 1 + nodes_ / 20 : confirming_nodes();
      candidate.request =
          add_single_search(batch, scored_, {ply, {}, RootMoves::AllBut, played, nodes});
      continue;
    }
    if (candidate.may_be_only_move)
      candidate.request =
          add_single_search(batch, scored_, {ply, {}, RootMoves::All, Move{}, kShallowNodes});
    for (Acceptance& acceptance : candidate.acceptances) {
      acceptance.request = add_single_search(
          batch, scored_, {ply, {played, acceptance.move}, RootMoves::All, Move{}, nodes_ / 2});
    }
  }
}

Variation GoodMoveFinder::line_of(std::size_t ply, const Acceptance& acceptance) const {
  std::vector<Move> moves{scored_[ply].played, acceptance.move};
  std::ranges::copy(moves_of(acceptance.sequel), std::back_inserter(moves));
  return {scored_[ply].position, Move{}, moves};
}

void GoodMoveFinder::take_first_look(Candidate& candidate, std::span<const SearchResult> results) {
  const std::size_t ply = candidate.ply;
  if (candidate.may_be_only_move) {
    nodes_spent_ += results[candidate.request].nodes;
    candidate.may_be_only_move = results[candidate.request].line.moves[0] != scored_[ply].played;
  }
  std::vector<Acceptance>& acceptances = candidate.acceptances;
  for (Acceptance& acceptance : acceptances) {
    SearchResult& sequel = acceptance.sequel = results[acceptance.request];
    nodes_spent_ += sequel.nodes;
    // Where the game takes that way, its own search has seen further.
    if (acceptance.move == scored_[ply + 1].played && scored_[ply + 2].search.nodes > sequel.nodes)
      sequel = scored_[ply + 2].search;
  }
  const auto refutes = [](const Acceptance& acceptance) {
    return acceptance.sequel.score < kLeastScore;
  };
  if (std::ranges::any_of(acceptances, refutes)) acceptances.clear();
  std::erase_if(acceptances, [&](const Acceptance& acceptance) {
    return acceptance.sequel.line.length == 0 ||
           material_given(line_of(ply, acceptance)).pawns == 0;
  });
  std::ranges::stable_sort(acceptances, {}, [&](const Acceptance& acceptance) {
    return std::pair(acceptance.move != scored_[ply + 1].played, acceptance.sequel.score);
  });
  acceptances.resize(std::min<std::size_t>(acceptances.size(), 1));
}

bool GoodMoveFinder::is_brilliant(const Candidate& candidate) const {
  if (candidate.acceptances.empty()) return false;
  const Ply& ply = scored_[candidate.ply];
  const Acceptance& acceptance = candidate.acceptances.front();
  const Score score = score_of_move(scored_, candidate.ply);
  const Score other = candidate.second_best.score;
  if (is_win(score) && other >= kWinningScore)
    return other < score &&
           material_lead(ply.position, ply.position.side_to_move()) <= kLargestLead;
  if (score < kLeastSacrificeScore || other >= kWonAnyway) return false;
  const double gap = win_percent(score) - win_percent(other);
  const bool is_left = acceptance.move.to() != ply.played.to();
  if (round_ == Round::Screen) return gap >= (is_left ? kLeftPieceGap : 0) - kScreenSlack;
  if (score <= kLevelScore) {
    const Variation line = line_of(candidate.ply, acceptance);
    if (gap >= kOnlyDefenceGap || is_ending(line.at(line.size()))) return false;
  }
  if (is_left) return gap >= kLeftPieceGap;
  return gap >= (other >= kWinningScore ? kGapBeyondWin : kLeastGap);
}

bool GoodMoveFinder::is_only_move(const Candidate& candidate) const {
  const Ply& ply = scored_[candidate.ply];
  return candidate.may_be_only_move && win_percent(std::min(ply.score, ply.search.score)) -
                                               win_percent(candidate.second_best.score) >=
                                           kOnlyMoveGap;
}

void GoodMoveFinder::receive(std::span<const SearchResult> results) {
  if (round_ == Round::Done) return;
  for (Candidate& candidate : candidates_) {
    if (round_ == Round::First) {
      take_first_look(candidate, results);
      continue;
    }
    candidate.second_best = results[candidate.request];
    nodes_spent_ += candidate.second_best.nodes;
    const bool has_choice = candidate.second_best.line.length > 0;
    if (!has_choice || !is_brilliant(candidate)) candidate.acceptances.clear();
    candidate.may_be_only_move = has_choice && is_only_move(candidate);
  }
  std::erase_if(candidates_, [](const Candidate& candidate) {
    return !candidate.may_be_only_move && candidate.acceptances.empty();
  });
  round_ = static_cast<Round>(static_cast<int>(round_) + 1);
}

std::string GoodMoveFinder::words_for(const Candidate& candidate) const {
  const Ply& ply = scored_[candidate.ply];
  if (!candidate.acceptances.empty()) {
    const Acceptance& acceptance = candidate.acceptances.front();
    // No acceptance is better for the opponent than their best move.
    const Score least = lesser(score_of_move(scored_, candidate.ply), +kWonAnyway);
    return praise_sacrifice(line_of(candidate.ply, acceptance),
                            std::max(acceptance.sequel.score, least));
  }
  const std::span<const Move> other = moves_of(candidate.second_best);
  const Score after = further(candidate.second_best.score, -1);
  return praise_only_move({.punishment = {ply.position, other.front(), other.subspan(1)},
                           .better = {ply.position, Move{}, moves_of(ply.search)},
                           .before = ply.score,
                           .after = after,
                           .punishment_mates = is_loss(after),
                           .after_other_move = after});
}

void GoodMoveFinder::add_to(GameNotes& notes) const {
  for (const Candidate& candidate : candidates_) {
    MoveNote& note = notes.moves[candidate.ply];
    note.is_praised = true;
    note.facts.mark = candidate.acceptances.empty() ? Mark::Good : Mark::Brilliant;
    note.facts.best = scored_[candidate.ply].played;
    note.reason = words_for(candidate);
  }
  notes.nodes += nodes_spent_;
}

}  // namespace warpmate
