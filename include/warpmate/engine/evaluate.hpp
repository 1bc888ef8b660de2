// Static evaluation, from scratch or from the position a move earlier.
#pragma once

#include "warpmate/engine/rows.hpp"
#include "warpmate/engine/score.hpp"

namespace warpmate {

template <Team T>
WM_HD void refresh(const T& team, const Network& network, const Position& position,
                   Accumulator& accumulator) {
  const Row* white = &network.hidden_bias;
  const Row* black = &network.hidden_bias;
  for (Bitboard men = position.occupied(); men != 0;) {
    const Square square = pop_square(men);
    const Placement placement(position.piece_on(square), square);
    Rows<T::kWidth>::add(team.lane(), accumulator[0], *white,
                         network.inputs[placement.index_seen_by(Color::White)]);
    Rows<T::kWidth>::add(team.lane(), accumulator[1], *black,
                         network.inputs[placement.index_seen_by(Color::Black)]);
    white = &accumulator[0];
    black = &accumulator[1];
  }
}

/// Fills `after` from `before`, and returns the score for `mover`, who is to move after `change`.
template <Team T>
WM_HD Score evaluate_after(const T& team, const Network& network, const Accumulator& before,
                           const BoardChange& change, Color mover, Accumulator& after) {
  const std::uint32_t share =
      Rows<T::kWidth>::update_and_dot(team.lane(), network, before, change, mover, after);
  const int sum = team.sum(static_cast<int>(share));
  return clamped(sum / kSumPerCentipawn + network.output_bias, -kMaxCentipawns, kMaxCentipawns);
}

using EvaluationScratch = Array<Accumulator, 2>;

template <Team T>
WM_HD Score evaluate(const T& team, const Network& network, const Position& position,
                     EvaluationScratch& scratch) {
  refresh(team, network, position, scratch[0]);
  return evaluate_after(team, network, scratch[0], BoardChange::nothing(), position.side_to_move(),
                        scratch[1]);
}

}  // namespace warpmate
