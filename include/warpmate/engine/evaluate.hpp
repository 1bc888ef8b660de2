// Static evaluation, from scratch or from the position a move earlier.
#pragma once

#include "warpmate/engine/rows.hpp"
#include "warpmate/engine/score.hpp"

namespace warpmate {

template <Team T>
WM_HD void refresh(const T& team, const Network& network, const Position& position,
                   Accumulator& accumulator) {
  Rows<T::kWidth>::refresh(team.lane(), network, position, accumulator);
}

/// Fills `after` from `before`, and returns the score of `position`, which `change` led to. The
/// change must leave both views as they were.
template <Team T>
WM_HD Score evaluate_after(const T& team, const Network& network, const Accumulator& before,
                           const BoardChange& change, const Position& position,
                           Accumulator& after) {
  const int output = output_for(position);
  const std::uint32_t share = Rows<T::kWidth>::update_and_dot(
      team.lane(), network, before, change, position, network.output[output], after);
  const int sum = team.sum(static_cast<int>(share));
  return clamped(sum / kSumPerCentipawn + network.output_bias[output], -kMaxCentipawns,
                 kMaxCentipawns);
}

using EvaluationScratch = Array<Accumulator, 2>;

/// In centipawns, where the other scores here are in the network's units.
template <Team T>
WM_HD Score evaluate(const T& team, const Network& network, const Position& position,
                     EvaluationScratch& scratch) {
  refresh(team, network, position, scratch[0]);
  return network.scale.apply(
      evaluate_after(team, network, scratch[0], BoardChange::nothing(), position, scratch[1]),
      position);
}

}  // namespace warpmate
