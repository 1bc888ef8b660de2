// The network's arithmetic. It has two bodies, because a thread's plain loops vectorise well while
// a warp must pack two units in a word; tests hold them to the same results. Every sum wraps.
#pragma once

#include <cstdint>

#include "engine/network.hpp"
#include "warpmate/base/team.hpp"
#include "warpmate/chess/position.hpp"

namespace warpmate {

/// A lane's part of one row. Half the lanes work on each side's view, so that a lane looks for half
/// as many rows, and no lane reads what another wrote.
template <int Width>
class RowPart {
 public:
  template <typename Visit>
  WM_HD static void for_each_side(int lane, Visit visit) {
    visit(static_cast<Color>(static_cast<unsigned>(lane) / kLanes));
  }

  WM_HD RowPart(int lane, const Row& row)
      : first_(kUnits * (static_cast<unsigned>(lane) % kLanes)) {
    for (int i = 0; i < kSlices; ++i) {
      const Slice slice = load_own_slice(slice_of(row, i));
      for (int j = 0; j < kPairs; ++j) sums_[i][j] = PairSum(slice[j]);
    }
  }

  WM_HD void add(const Network& network, int input) {
    combine(load(network, input), [](PairSum& sum, Pair term) { sum.add(term); });
  }
  WM_HD void subtract(const Network& network, int input) {
    combine(load(network, input), [](PairSum& sum, Pair term) { sum.subtract(term); });
  }
  WM_HD void store(Row& row) const {
    for (int i = 0; i < kSlices; ++i) {
      Slice slice;
      for (int j = 0; j < kPairs; ++j) slice[j] = sums_[i][j].pair();
      store_slice(slice_of(row, i), slice);
    }
  }

  /// Writes `before` with `change` applied to `after`, and returns this lane's share of the output.
  WM_HD static std::uint32_t update_and_dot(int lane, const Network& network, const Row& before,
                                            View view, const BoardChange& change,
                                            const Row& weights, Row& after) {
    RowPart part(lane, before);
    // These are used last, so that they load while a capture's third row does.
    const Slices dropped = part.load(network, view.input(change.dropped));
    const Slices lifted = part.load(network, view.input(change.lifted));
    if (change.removed.exists()) {
      part.subtract(network, view.input(change.removed));
      if (change.restored.exists()) [[unlikely]]
        part.add(network, view.input(change.restored));
    }
    std::uint32_t sum = 0;
    for (int i = 0; i < kSlices; ++i) {
      const Slice factors = load_cached_slice(part.slice_of(weights, i));
      for (int j = 0; j < kPairs; ++j) {
        PairSum& units = part.sums_[i][j];
        units.add(dropped[i][j]);
        units.subtract(lifted[i][j]);
        sum = units.add_activations(sum, factors[j]);
      }
    }
    part.store(after);
    return sum;
  }

 private:
  static constexpr int kLanes = Width / 2;
  static constexpr int kPairs = sizeof(Slice) / sizeof(Pair);
  static constexpr int kUnits = 2 * kPairs;
  static constexpr int kSlices = kHiddenUnits / kUnits / kLanes;
  static_assert(kSlices * kLanes * sizeof(Slice) == sizeof(Row));
  static_assert(kActivationOne == UINT8_MAX, "PairSum limits a unit to a byte");
  using Slices = Array<Slice, kSlices>;

  template <typename AnyRow>
  [[nodiscard]] WM_HD auto* slice_of(AnyRow& row, int slice) const {
    return row.data() + first_ + kUnits * kLanes * slice;
  }

  [[nodiscard]] WM_HD Slices load(const Network& network, int input) const {
    const std::int16_t* const own =
        network.inputs[0].data() + opaque(input * kHiddenUnits + static_cast<int>(first_));
    Slices slices;
    for (int i = 0; i < kSlices; ++i) slices[i] = load_slice(own + kUnits * kLanes * i);
    return slices;
  }

  template <typename Combine>
  WM_HD void combine(const Slices& terms, Combine combine_pairs) {
    for (int i = 0; i < kSlices; ++i) {
      for (int j = 0; j < kPairs; ++j) combine_pairs(sums_[i][j], terms[i][j]);
    }
  }

  unsigned first_;  // of this lane's units
  Array<Array<PairSum, kPairs>, kSlices> sums_;
};

template <>
class RowPart<1> {
 public:
  template <typename Visit>
  WM_HD static void for_each_side(int /*lane*/, Visit visit) {
    visit(Color::White);
    visit(Color::Black);
  }

  WM_HD RowPart(int /*lane*/, const Row& row) : sum_(row) {}

  WM_HD void add(const Network& network, int input) {
    const Row& row = network.inputs[input];
    for (int i = 0; i < kHiddenUnits; ++i) sum_[i] = static_cast<std::int16_t>(sum_[i] + row[i]);
  }
  WM_HD void subtract(const Network& network, int input) {
    const Row& row = network.inputs[input];
    for (int i = 0; i < kHiddenUnits; ++i) sum_[i] = static_cast<std::int16_t>(sum_[i] - row[i]);
  }
  WM_HD void store(Row& row) const { row = sum_; }

  WM_HD static std::uint32_t update_and_dot(int /*lane*/, const Network& network, const Row& before,
                                            View view, const BoardChange& change,
                                            const Row& weights, Row& after) {
    const auto row = [&](Placement man) { return network.inputs[view.input(man)].data(); };
    const auto pass = [&](auto... rows) {
      return one_pass(after.data(), weights.data(), before.data(), row(change.lifted),
                      row(change.dropped), rows...);
    };
    if (!change.removed.exists()) return pass();
    if (!change.restored.exists()) return pass(row(change.removed));
    return pass(row(change.removed), row(change.restored));
  }

 private:
  WM_HD static int alternate(int /*unit*/) { return 0; }

  /// The first row less the second, plus the third, and so on.
  template <typename... Rest>
  WM_HD static int alternate(int unit, const std::int16_t* first, Rest... rest) {
    return first[unit] - alternate(unit, rest...);
  }

  template <typename... Terms>
  WM_HD static std::uint32_t one_pass(std::int16_t* __restrict out, const std::int16_t* weights,
                                      Terms... terms) {
    std::uint32_t sum = 0;
    for (int i = 0; i < kHiddenUnits; ++i) {
      const auto unit = static_cast<std::int16_t>(alternate(i, terms...));
      out[i] = unit;
      const auto active = clamped<std::int16_t>(unit, 0, kActivationOne);
      // In this order the compiler uses a 16-bit multiply and a multiply-add.
      sum += static_cast<std::uint32_t>(static_cast<std::int16_t>(active * weights[i]) * active);
    }
    return sum;
  }

  Row sum_;
};

/// The two rows that an update starts from, which need not be of one accumulator.
class RowsBefore {
 public:
  WM_HD explicit RowsBefore(const Accumulator& rows) : white_(&rows[0]), black_(&rows[1]) {}

  WM_HD void replace(Color viewer, const Row& row) {
    white_ = viewer == Color::White ? &row : white_;
    black_ = viewer == Color::Black ? &row : black_;
  }
  [[nodiscard]] WM_HD const Row& of(Color viewer) const {
    return *(viewer == Color::White ? white_ : black_);
  }

 private:
  const Row* white_;
  const Row* black_;
};

/// A lane's work on both rows of an accumulator.
template <int Width>
struct Rows {
  using Part = RowPart<Width>;

  /// Turns the row of position `from` into that of `to`, in one view.
  WM_HD static void exchange_men(Part& part, const Network& network, View view,
                                 const Position& from, const Position& to) {
    const Bitboard changed = from.differences(to);
    for (Bitboard men = changed & from.occupied(); men != 0;) {
      const Square square = pop_square(men);
      part.subtract(network, view.input({from.piece_on(square), square}));
    }
    for (Bitboard men = changed & to.occupied(); men != 0;) {
      const Square square = pop_square(men);
      part.add(network, view.input({to.piece_on(square), square}));
    }
  }

  WM_HD static void refresh(int lane, const Network& network, const Position& position,
                            Accumulator& accumulator) {
    Part::for_each_side(lane, [&](Color side) {
      Part part(lane, network.hidden_bias);
      exchange_men(part, network, View(side, position), Position{}, position);
      part.store(accumulator[index_of(side)]);
    });
  }

  /// Writes `before` with `change` applied to `after`, and returns this lane's share of the output.
  WM_HD static std::uint32_t update_and_dot(int lane, const Network& network, RowsBefore before,
                                            Views views, const BoardChange& change, Color mover,
                                            const OutputWeights& weights, Accumulator& after) {
    std::uint32_t sum = 0;
    Part::for_each_side(lane, [&](Color side) {
      sum += Part::update_and_dot(lane, network, before.of(side), views.of(side), change,
                                  weights[index_of(side) ^ index_of(mover)], after[index_of(side)]);
    });
    return sum;
  }

  WM_HD static std::uint32_t update_and_dot(int lane, const Network& network,
                                            const Accumulator& before, const BoardChange& change,
                                            const Position& position, const OutputWeights& weights,
                                            Accumulator& after) {
    return update_and_dot(lane, network, RowsBefore(before), Views(position), change,
                          position.side_to_move(), weights, after);
  }
};

}  // namespace warpmate
