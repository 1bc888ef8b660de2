#include "good_moves.hpp"

#include "single_search.hpp"
#include "tactics.hpp"
#include "warpmate/analysis/judgement.hpp"
#include "warpmate/engine/ordering.hpp"

namespace warpmate {
namespace {

/// A move that so few nodes find is not hard.
constexpr std::uint32_t kShallowNodes = 30;
/// Below this, the player is lost whatever they do.
constexpr Score kLeastScore = -100;
// How much Win% every other move must lose.
constexpr double kOnlyMoveGap = 15;
constexpr double kSacrificeGap = 8;

/// It offers at least two pawns, and best play takes them and does not give them straight back.
bool is_sacrifice(const Ply& ply) {
  const Position& position = ply.position;
  const PieceType type = position.type_on(ply.played.from());
  if (!ply.played.is_plain() || type == PieceType::King || ply.search.line.length < 3 ||
      ply.search.line.moves[1].to() != ply.played.to())
    return false;
  if (!loses_exchange(position, ply.played, material_gain(position, ply.played) + 1,
                      material_value(type)))
    return false;
  const Color us = position.side_to_move();
  Position later = position;
  for (int i = 0; i < 3; ++i) later = later.after(ply.search.line.moves[i]);
  return material_lead(later, us) <= material_lead(position, us) - 2;
}

}  // namespace

GoodMoveFinder::GoodMoveFinder(const ScoredGame& scored, std::uint32_t nodes)
    : scored_(scored), nodes_(nodes) {
  for (std::size_t i = 0; i + 1 < scored.size(); ++i) {
    const Ply& ply = scored[i];
    if (!scored.is_judged(i) || ply.search.line.length == 0 ||
        ply.search.line.moves[0] != ply.played || ply.alternative)
      continue;
    if (ply.score < kLeastScore || scored.judgement_at(i) != Judgement::None) continue;
    const bool sacrifices = is_sacrifice(ply);
    const bool is_obvious = ply.position.is_capture(ply.played) || ply.played.is_promotion() ||
                            is_in_check(ply.position);
    if (sacrifices || !is_obvious) candidates_.push_back({i, sacrifices});
  }
}

void GoodMoveFinder::ask(Batch& batch) {
  if (round_ == Round::Done) return;
  const bool is_shallow = round_ == Round::Shallow;
  const std::uint32_t nodes = is_shallow                ? kShallowNodes
                              : round_ == Round::Screen ? 1 + nodes_ / 20
                                                        : confirming_nodes();
  for (Candidate& candidate : candidates_) {
    candidate.job = add_single_search(batch, scored_,
                                      {candidate.ply,
                                       {},
                                       is_shallow ? RootMoves::All : RootMoves::AllBut,
                                       scored_[candidate.ply].played,
                                       nodes});
  }
}

bool GoodMoveFinder::passes(const Candidate& candidate, const SearchResult& result) const {
  const Ply& ply = scored_[candidate.ply];
  if (round_ == Round::Shallow) return candidate.is_sacrifice || result.line.moves[0] != ply.played;
  if (candidate.is_sacrifice && is_win(ply.score) && !is_win(result.score)) return true;
  const double gap = win_percent(std::min(ply.score, ply.search.score)) - win_percent(result.score);
  return result.line.length > 0 && gap >= (candidate.is_sacrifice ? kSacrificeGap : kOnlyMoveGap);
}

void GoodMoveFinder::receive(std::span<const SearchResult> results) {
  if (round_ == Round::Done) return;
  for (const Candidate& candidate : candidates_) nodes_spent_ += results[candidate.job].nodes;
  std::erase_if(candidates_, [&](const Candidate& candidate) {
    return !passes(candidate, results[candidate.job]);
  });
  round_ = static_cast<Round>(static_cast<int>(round_) + 1);
}

void GoodMoveFinder::add_to(GameNotes& notes) const {
  for (const Candidate& candidate : candidates_) {
    MoveNote& note = notes.moves[candidate.ply];
    note.is_praised = true;
    note.reason = candidate.is_sacrifice ? "A sound sacrifice." : "The only good move.";
  }
  notes.nodes += nodes_spent_;
}

}  // namespace warpmate
