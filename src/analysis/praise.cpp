#include "praise.hpp"

#include "probing.hpp"
#include "tactics.hpp"
#include "warpmate/analysis/judgement.hpp"
#include "warpmate/engine/ordering.hpp"

namespace warpmate {
namespace {

/// A move that so few nodes find is not hard.
constexpr std::uint32_t kGlanceNodes = 30;
/// Below this, the player is lost whatever they do.
constexpr Score kLeastScore = -100;
// How much Win% every other move must lose.
constexpr double kOnlyMoveGap = 15;
constexpr double kSacrificeGap = 8;

/// It offers at least two pawns, and best play takes them and does not give them straight back.
bool is_sacrifice(const Ply& ply) {
  const Position& position = ply.position;
  const PieceType type = position.type_on(ply.played.from());
  if (!ply.played.is_plain() || type == PieceType::King || ply.look.line.length < 3 ||
      ply.look.line.moves[1].to() != ply.played.to())
    return false;
  if (!loses_exchange(position, ply.played, material_gain(position, ply.played) + 1,
                      material_value(type)))
    return false;
  const Color us = position.side_to_move();
  Position later = position;
  for (int i = 0; i < 3; ++i) later = later.after(ply.look.line.moves[i]);
  return material_lead(later, us) <= material_lead(position, us) - 2;
}

}  // namespace

Praise::Praise(const Findings& findings, std::uint32_t nodes) : findings_(findings), nodes_(nodes) {
  for (std::size_t i = 0; i + 1 < findings.size(); ++i) {
    const Ply& ply = findings[i];
    if (!findings.is_judged(i) || ply.look.line.length == 0 ||
        ply.look.line.moves[0] != ply.played || ply.alternative)
      continue;
    if (ply.score < kLeastScore || findings.judgement_at(i) != Judgement::None) continue;
    const bool sacrifices = is_sacrifice(ply);
    const bool is_obvious = ply.position.is_capture(ply.played) || ply.played.is_promotion() ||
                            is_in_check(ply.position);
    if (sacrifices || !is_obvious) candidates_.push_back({i, sacrifices});
  }
}

void Praise::ask(Batch& batch) {
  if (round_ == Round::Done) return;
  const bool is_glance = round_ == Round::Glance;
  const std::uint32_t nodes = is_glance                 ? kGlanceNodes
                              : round_ == Round::Screen ? 1 + nodes_ / 20
                                                        : lesser(2 * nodes_, +kMaxNodes);
  for (Candidate& candidate : candidates_) {
    candidate.job = add_probing(batch, findings_,
                                {candidate.ply,
                                 {},
                                 is_glance ? RootMoves::All : RootMoves::AllBut,
                                 findings_[candidate.ply].played,
                                 nodes});
  }
}

bool Praise::passes(const Candidate& candidate, const SearchResult& result) const {
  const Ply& ply = findings_[candidate.ply];
  if (round_ == Round::Glance) return candidate.is_sacrifice || result.line.moves[0] != ply.played;
  if (candidate.is_sacrifice && is_win(ply.score) && !is_win(result.score)) return true;
  const double gap = win_percent(std::min(ply.score, ply.look.score)) - win_percent(result.score);
  return result.line.length > 0 && gap >= (candidate.is_sacrifice ? kSacrificeGap : kOnlyMoveGap);
}

void Praise::receive(std::span<const SearchResult> results) {
  if (round_ == Round::Done) return;
  for (const Candidate& candidate : candidates_) nodes_spent_ += results[candidate.job].nodes;
  std::erase_if(candidates_, [&](const Candidate& candidate) {
    return !passes(candidate, results[candidate.job]);
  });
  round_ = static_cast<Round>(static_cast<int>(round_) + 1);
}

void Praise::add_to(GameNotes& notes) const {
  for (const Candidate& candidate : candidates_) {
    MoveNote& note = notes.moves[candidate.ply];
    note.is_praised = true;
    note.reason = candidate.is_sacrifice ? "A sound sacrifice." : "The only good move.";
  }
  notes.nodes += nodes_spent_;
}

}  // namespace warpmate
