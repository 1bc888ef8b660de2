// The search's guesses: which nodes and moves to skip, and which to search less deeply.
#pragma once

#include "engine/search_state.hpp"

namespace warpmate {

/// A lead that makes no progress nears a draw by the fifty-move rule.
WM_HD Score faded(Score score, int halfmove_clock) {
  return score - score * lesser(halfmove_clock, +kFiftyMovePlies) * tuning::kFadePerPly / 1024;
}

WM_HD int aspiration_margin(Score expected) {
  return tuning::kAspirationBase + magnitude(expected) / tuning::kAspirationDivisor;
}

/// Whether the small network's corrected `score` is so near the window that its error may change
/// the result.
WM_HD bool needs_large_network(const Node& node, Score score) {
  const int doubt = magnitude(score) * tuning::kLargeMarginPerScore / 64;
  const int below = tuning::kLargeMarginBelow + tuning::kLargeMarginBelowPerPly * node.depth;
  const int above = tuning::kLargeMarginAbove + tuning::kLargeMarginAbovePerPly * node.depth;
  return !node.is(Node::InCheck) && score + doubt + below > node.alpha &&
         score - doubt - above < node.beta;
}

/// Off the principal variation and out of check, the static score is trusted to be near the truth.
WM_HD bool may_cut_unsearched(const Node& node) {
  return !node.is(Node::OnPv) && !node.is(Node::InCheck) && !is_mate(node.beta);
}

WM_HD bool is_far_above_beta(const Node& node, Score estimate) {
  const int plies = 2 * node.depth - (node.is(Node::Improving) ? 1 : 0);
  const int margin =
      tuning::kReverseFutilityMargin + magnitude(node.beta) * tuning::kMarginPerScore / 64;
  return node.depth <= tuning::kReverseFutilityDepth &&
         2 * (estimate - node.beta) >= margin * plies;
}

/// With only pawns, passing is too often the best move for the test to mean anything.
WM_HD bool may_try_null_move(const Node& node, Score estimate) {
  const Position& position = node.position;
  return node.depth >= tuning::kNullMoveDepth && estimate >= node.beta &&
         (position.ours() & ~position.pawns() & ~position.kings()) != 0;
}

WM_HD int null_move_reduction(const Node& node) {
  return tuning::kNullMoveReduction + node.depth / tuning::kNullMoveDepthDivisor;
}

/// Whether the current move, and so every later one of its band, is not worth searching. Ask only
/// once some move has escaped mate, so that no mate is claimed over moves that were skipped.
WM_HD bool is_band_hopeless(const Node& node) {
  const Band band = node.current.band();
  if (node.depth == 0) return band < Band::GoodNoisy;
  if (band > Band::Quiet) return false;
  if (band == Band::Sacrifice) return node.depth <= tuning::kSacrificeDepth && !node.is(Node::OnPv);
  if (band == Band::LosingQuiet && node.depth <= tuning::kLosingQuietDepth) return true;
  const int late = tuning::kLateMoveBase + node.depth * node.depth;
  if (node.moves_searched >= (node.is(Node::Improving) ? 2 * late : late)) return true;
  return node.depth <= tuning::kFutilityDepth && !node.is(Node::InCheck) &&
         node.static_score + tuning::kFutilityBase + tuning::kFutilityMargin * node.depth <=
             node.alpha;
}

/// What a node may still be worth when moves were skipped. Without it the node's upper bound would
/// be that of the searched moves alone, which may be far too low.
WM_HD Score worth_of_skipped_moves(const Node& node) {
  if (node.is(Node::InCheck)) return -kInfinite;
  return lesser(node.alpha, node.static_score + tuning::kFutilityBase);
}

/// By how many plies the first search of the current move falls short; it stays out of quiescence.
WM_HD int late_move_reduction(const Node& node) {
  if (node.depth <= tuning::kReductionDepth || node.current.band() > Band::Quiet) return 0;
  int sixteenths = tuning::kReductionBase + tuning::kReductionSlope * highest_bit(node.depth) *
                                                highest_bit(node.moves_searched + 1);
  if (!node.is(Node::OnPv)) sixteenths += tuning::kReductionOffPv;
  sixteenths -= node.current.merit() / tuning::kHistoryPerSixteenth;
  return clamped(sixteenths / 16, 0, node.depth - 2);
}

}  // namespace warpmate
