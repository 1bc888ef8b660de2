// The network's arithmetic. It has two bodies, because a thread's plain loops vectorise well while
// a warp must pack two units in a word; tests hold them to the same results. Every sum wraps.
#pragma once

#include <cstdint>

#include "warpmate/base/team.hpp"
#include "warpmate/chess/position.hpp"
#include "warpmate/engine/network.hpp"

namespace warpmate {

/// Each lane owns one slice of every row, so no lane reads what another wrote.
template <int Width>
struct Rows {
  static_assert(Width * sizeof(Slice) == sizeof(Row));

  WM_HD static void refresh(int lane, const Network& network, const Position& position,
                            Accumulator& accumulator) {
    const View white_view(Color::White, position);
    const View black_view(Color::Black, position);
    Slice white = load_slice(own(lane, network.hidden_bias));
    Slice black = white;
    for (Bitboard men = position.occupied(); men != 0;) {
      const Square square = pop_square(men);
      const Placement man(position.piece_on(square), square);
      white = plus(white, load_slice(own(lane, network.inputs[white_view.input(man)])));
      black = plus(black, load_slice(own(lane, network.inputs[black_view.input(man)])));
    }
    store_slice(own(lane, accumulator[0]), white);
    store_slice(own(lane, accumulator[1]), black);
  }

  /// Writes `before` with `change` applied to `after`, and returns this lane's share of the output.
  WM_HD static std::uint32_t update_and_dot(int lane, const Network& network,
                                            const Accumulator& before, const BoardChange& change,
                                            const Position& position, const OutputWeights& weights,
                                            Accumulator& after) {
    const Color mover = position.side_to_move();
    const auto row = [&](Placement placement, Color viewer) {
      if (!placement.exists()) return Slice{};
      return load_slice(own(lane, network.inputs[View(viewer, position).input(placement)]));
    };
    const auto updated = [&](Color viewer) {
      return minus(
          plus(load_slice(own(lane, before[index_of(viewer)])), row(change.dropped, viewer)),
          plus(row(change.lifted, viewer), row(change.removed, viewer)));
    };
    Slice white = updated(Color::White);
    Slice black = updated(Color::Black);
    if (change.restored.exists()) {
      white = plus(white, row(change.restored, Color::White));
      black = plus(black, row(change.restored, Color::Black));
    }
    store_slice(own(lane, after[0]), white);
    store_slice(own(lane, after[1]), black);
    return dot(white, load_cached_slice(own(lane, weights[index_of(mover)]))) +
           dot(black, load_cached_slice(own(lane, weights[index_of(opponent(mover))])));
  }

 private:
  static constexpr int kPairs = sizeof(Slice) / sizeof(Pair);

  template <typename AnyRow>
  WM_HD static auto* own(int lane, AnyRow& row) {
    return &row[2 * kPairs * lane];
  }

  WM_HD static Slice plus(Slice a, const Slice& b) {
    for (int i = 0; i < kPairs; ++i) a[i] = add_pairs(a[i], b[i]);
    return a;
  }

  WM_HD static Slice minus(Slice a, const Slice& b) {
    for (int i = 0; i < kPairs; ++i) a[i] = subtract_pairs(a[i], b[i]);
    return a;
  }

  WM_HD static std::uint32_t dot(const Slice& units, const Slice& weights) {
    std::uint32_t sum = 0;
    for (int i = 0; i < kPairs; ++i) {
      const Pair active = clamp_pair(units[i], kActivationOne);
      const std::uint32_t low = active & 0xFFFF;
      const std::uint32_t high = active >> 16;
      sum += low * low * low_of(weights[i]) + high * high * high_of(weights[i]);
    }
    return sum;
  }
};

template <>
struct Rows<1> {
  WM_HD static void refresh(int /*lane*/, const Network& network, const Position& position,
                            Accumulator& accumulator) {
    for (int side = 0; side < 2; ++side) {
      const View view(static_cast<Color>(side), position);
      Row sum = network.hidden_bias;
      for (Bitboard men = position.occupied(); men != 0;) {
        const Square square = pop_square(men);
        const Row& row = network.inputs[view.input({position.piece_on(square), square})];
        for (int i = 0; i < kHiddenUnits; ++i) sum[i] = static_cast<std::int16_t>(sum[i] + row[i]);
      }
      accumulator[side] = sum;
    }
  }

  WM_HD static std::uint32_t update_and_dot(int /*lane*/, const Network& network,
                                            const Accumulator& before, const BoardChange& change,
                                            const Position& position, const OutputWeights& weights,
                                            Accumulator& after) {
    const Color mover = position.side_to_move();
    std::uint32_t sum = 0;
    for (int side = 0; side < 2; ++side) {
      const View view(static_cast<Color>(side), position);
      const auto row = [&](Placement man) { return network.inputs[view.input(man)].data(); };
      const auto pass = [&](auto... rows) {
        sum += one_side(after[side].data(), weights[side ^ index_of(mover)].data(),
                        before[side].data(), row(change.lifted), row(change.dropped), rows...);
      };
      if (!change.removed.exists()) {
        pass();
      } else if (!change.restored.exists()) {
        pass(row(change.removed));
      } else {
        pass(row(change.removed), row(change.restored));
      }
    }
    return sum;
  }

 private:
  WM_HD static int alternate(int /*unit*/) { return 0; }

  /// The first row less the second, plus the third, and so on.
  template <typename... Rest>
  WM_HD static int alternate(int unit, const std::int16_t* first, Rest... rest) {
    return first[unit] - alternate(unit, rest...);
  }

  template <typename... Terms>
  WM_HD static std::uint32_t one_side(std::int16_t* __restrict out, const std::int16_t* weights,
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
};

}  // namespace warpmate
