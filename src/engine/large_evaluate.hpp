// Evaluation by the large network, on one thread. Tests hold the vector code and the warp's code to
// this body.
#pragma once

#include <cstdint>
#include <cstring>

#include "engine/large_network.hpp"

namespace warpmate::large {

/// One view's sums for the last position that was evaluated in it.
struct Sums {
  Row pairs;
  Material material;
  Position position;
};

/// The sums of each side for the squares that its king has lately stood on. A search moves them
/// from position to position, which is usually a matter of two or three pieces. It starts as all
/// zero, and what it holds never changes a score.
class SumsCache {
 public:
  /// Squares that are near each other have different places.
  WM_HD static int place_of(Color viewer, Square king) {
    return kPlaces * index_of(viewer) + 4 * (king.rank() & 3) + (king.file() & 3);
  }
  WM_HD Sums& operator[](int place) { return sums_[place]; }
  WM_HD Sums& of(Color viewer, Square king) { return sums_[place_of(viewer, king)]; }

 private:
  static constexpr int kPlaces = 16;

  Array<Sums, 2 * kPlaces> sums_;
};

/// The squares whose pieces must be taken out of a view's sums, and put in.
struct Difference {
  WM_HD Difference(const Position& last, const Position& next, Color viewer) {
    const Bitboard changed = last.differences(next);
    removed = changed & last.occupied();
    added = changed & next.occupied();
    starts_afresh = (changed & next.kings() & next.men(viewer)) != 0 ||
                    count_bits(added) + count_bits(removed) > count_bits(next.occupied());
    if (starts_afresh) {
      removed = 0;
      added = next.occupied();
    }
  }

  Bitboard removed, added;
  bool starts_afresh;  // from the network's bias
};

using Products = Array<Quad, 2 * kPairs / 4>;

/// The steps for which there is also vector code.
struct PlainArithmetic {
  /// Writes a byte for each pair.
  WM_HD static void multiply(const Row& pairs, Quad* products) {
    for (int i = 0; i < kPairs / 4; ++i) {
      Quad quad = 0;
      for (int j = 0; j < 4; ++j) {
        const Pair pair = pairs[4 * i + j];
        const int product = clamped(low_of(pair), 0, +kTop) * clamped(high_of(pair), 0, +kTop);
        quad |= static_cast<Quad>(product >> 7) << 8 * j;
      }
      products[i] = quad;
    }
  }

  template <int Inputs, int Outputs>
  WM_HD static Array<std::int32_t, Outputs> apply(const Layer<Inputs, Outputs>& layer,
                                                  const Quad* inputs) {
    Array<std::int32_t, Outputs> sums = layer.bias;
    for (int i = 0; i < layer.kQuads; ++i) {
      if (inputs[i] == 0) continue;
      for (int j = 0; j < Outputs; ++j)
        sums[j] = add_byte_products(sums[j], inputs[i], layer.weights[i][j]);
    }
    return sums;
  }
};

namespace detail {

template <typename... Terms>
WM_HD void add_and_subtract(std::uint32_t* __restrict sums, Terms... terms) {
  for (int i = 0; i < kPairs; ++i) sums[i] += (... + (terms.added[i] - terms.removed[i]));
}

/// Brings one view's sums up to date.
WM_HD const Sums& update(const Network& network, SumsCache& cache, const Position& position,
                         Color viewer) {
  const Square king = position.king(viewer);
  const View view(viewer, king);
  Sums& sums = cache.of(viewer, king);
  Difference left(sums.position, position, viewer);
  if (left.starts_afresh) {
    sums.pairs = network.rows[kBias];
    sums.material = Material{};
  }
  struct Term {
    const std::uint32_t *added, *removed;
  };
  const auto next_term = [&] {
    const int added = left.added != 0 ? view.input(position, pop_square(left.added)) : kNoInput;
    const int removed =
        left.removed != 0 ? view.input(sums.position, pop_square(left.removed)) : kNoInput;
    for (int i = 0; i < kHeads; ++i)
      sums.material[i] += network.material[added][i] - network.material[removed][i];
    return Term{network.rows[added].data(), network.rows[removed].data()};
  };
  // Reading four rows side by side hides more of the memory's latency than reading two.
  while ((left.added | left.removed) != 0) {
    const Term first = next_term();
    if ((left.added | left.removed) == 0) {
      add_and_subtract(sums.pairs.data(), first);
    } else {
      add_and_subtract(sums.pairs.data(), first, next_term());
    }
  }
  sums.position = position;
  return sums;
}

}  // namespace detail

/// Returns `score_of` the position.
template <typename Arithmetic = PlainArithmetic>
WM_HD int evaluate(const Network& network, SumsCache& cache, const Position& position) {
  const Color mover = position.side_to_move();
  const Sums& ours = detail::update(network, cache, position, mover);
  const Sums& theirs = detail::update(network, cache, position, opponent(mover));
  alignas(64) Products products;
  Arithmetic::multiply(ours.pairs, products.data());
  Arithmetic::multiply(theirs.pairs, products.data() + kPairs / 4);

  const int number = head_for(position);
  const Head& head = network.heads[number];
  const auto first = Arithmetic::apply(head.first, products.data());
  Array<std::uint8_t, 2 * kFirstOutputs> bytes;
  for (int i = 0; i < kFirstOutputs; ++i) {
    bytes[i] = static_cast<std::uint8_t>(clipped_square(first[i]));
    bytes[kFirstOutputs + i] = static_cast<std::uint8_t>(clipped(first[i]));
  }
  Array<Quad, 2 * kFirstOutputs / 4> quads;
  std::memcpy(quads.data(), bytes.data(), sizeof quads);
  const auto second = Arithmetic::apply(head.second, quads.data());
  int last = head.last_bias;
  for (int i = 0; i < kSecondOutputs; ++i) last += clipped(second[i]) * head.last_weights[i];
  return score_of(ours.material[number] - theirs.material[number], last, first[kFirstOutputs - 1]);
}

}  // namespace warpmate::large
