// Static evaluation, from scratch or from the position a move earlier.
#pragma once

#include "engine/rows.hpp"
#include "warpmate/engine/score.hpp"

namespace warpmate {

template <Team T>
WM_HD void refresh(const T& team, const Network& network, const Position& position,
                   Accumulator& accumulator) {
  Rows<T::kWidth>::refresh(team.lane(), network, position, accumulator);
}

/// Fills `after` from `before`, and returns the score of `position`, which `change` led to. Both
/// rows before must be in `views`, which are those of `position`.
template <Team T>
WM_HD Score evaluate_after(const T& team, const Network& network, RowsBefore before, Views views,
                           const BoardChange& change, const Position& position,
                           Accumulator& after) {
  const int output = output_for(position);
  const std::uint32_t share =
      Rows<T::kWidth>::update_and_dot(team.lane(), network, before, views, change,
                                      position.side_to_move(), network.output[output], after);
  const int sum = team.sum(static_cast<int>(share));
  return clamped(sum / kSumPerCentipawn + network.output_bias[output], -kMaxCentipawns,
                 kMaxCentipawns);
}

/// The change must leave both views as they were.
template <Team T>
WM_HD Score evaluate_after(const T& team, const Network& network, const Accumulator& before,
                           const BoardChange& change, const Position& position,
                           Accumulator& after) {
  return evaluate_after(team, network, RowsBefore(before), Views(position), change, position,
                        after);
}

/// For each view, the row of the last position that was seen in it. When a king changes its zone,
/// that position is usually a few men away. What it holds never changes a score.
class ViewCache {
 public:
  template <Team T>
  WM_HD void clear(const T& team) {
    spread(team, View::kCount, [&](int i) { positions_[i] = Position{}; });
  }

  /// It stands until the next call.
  template <Team T>
  WM_HD const Row& row(const T& team, const Network& network, View view, const Position& position) {
    using Part = RowPart<T::kWidth>;
    const Position last = positions_[view.index()];
    const Position next = position;
    Row& row = rows_[view.index()];
    Part part(team.lane(), last.occupied() == 0 ? network.hidden_bias : row);
    Rows<T::kWidth>::exchange_men(part, network, view, last, next);
    publish(team, positions_[view.index()], next);
    Part::for_each_side(team.lane(), [&](Color side) {
      if (side == view.viewer()) part.store(row);
    });
    return row;
  }

 private:
  Array<Row, View::kCount> rows_;
  Array<Position, View::kCount> positions_;
};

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
