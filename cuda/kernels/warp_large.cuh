// Evaluation by the large network, on a warp. Tests hold it to `large::evaluate`.
#pragma once

#include <cstdint>

#include "engine/large_evaluate.hpp"
#include "kernels/current_sums.cuh"

namespace warpmate::gpu {

/// Each lane owns a 32nd of each view's sums, and so of the products.
class WarpEvaluation {
 public:
  __device__ int score(const large::Network& network, large::SumsCache& cache,
                       const Position& position) const {
    const int number = large::head_for(position);
    Quads ours{};
    Quads theirs{};
    int lead = 0;
    const auto viewer = static_cast<Color>(index_of(position.side_to_move()) ^ (lane_ >> 1 & 1));
    current_.choose(cache, index_of(viewer),
                    large::SumsCache::place_of(viewer, position.king(viewer)));
    Changes changes{};
    WM_ROLLED for (int done = 0; done == 0 || changes.has_more; done += kChangesAtOnce) {
      changes = changes_for(position, viewer, done);
      lead = 0;
      // One copy of the code serves both views.
      WM_ROLLED for (int side = 0; side < 2; ++side) {
        const Share share =
            update(network, current_[index_of(position.side_to_move()) ^ side], changes, side);
        ours = theirs;
        for (int i = 0; i < kSlices; ++i) theirs[i] = products_of(share.pairs[i]);
        lead = share.material - lead;
      }
    }
    Warp::sync();
    if (lane_ < 2) current_[lane_].position = position;
    Warp::sync();
    const large::Head& head = network.heads[number];
    const int first = first_layer(head, ours, theirs);
    return large::score_of(-Warp::from_lane(number, lead), later_layers(head, first),
                           Warp::from_lane(large::kFirstOutputs - 1, first));
  }

 private:
  static constexpr int kSlices = sizeof(large::Row) / sizeof(Slice) / Warp::kWidth;
  static constexpr int kChangesAtOnce = Warp::kWidth / 4;
  static constexpr int kSliceStep = 4 * Warp::kWidth;  // in words
  using Slices = Array<Slice, kSlices>;
  using Quads = Array<large::Quad, kSlices>;

  /// Four lanes in a row have an input to add and one to remove for the mover's view, and then the
  /// same for the opponent's.
  struct Changes {
    int input;
    // These have a bit for each lane.
    std::uint32_t have_input;
    std::uint32_t start_afresh;
    bool has_more;
  };

  /// A lane's part of one view's sums, with the material of one head.
  struct Share {
    Slices pairs;
    int material;
  };

  /// The next changes after the first `done` of each kind.
  __device__ Changes changes_for(const Position& position, Color viewer, int done) const {
    const Square king = position.king(viewer);
    const Position last = current_[index_of(viewer)].position;
    const large::Difference difference(last, position, viewer);
    const bool removes = (lane_ & 1) != 0;
    Bitboard squares = removes ? difference.removed : difference.added;
    WM_ROLLED for (int skip = done + (lane_ >> 2); Warp::any(skip > 0 && squares != 0); --skip) {
      if (skip > 0) squares &= squares - 1;
    }
    const bool has_input = squares != 0;
    const Position own = removes ? last : position;
    const int input =
        has_input ? large::View(viewer, king).input(own, pop_square(squares)) : large::kNoInput;
    return {input, Warp::ballot(has_input), Warp::ballot(difference.starts_afresh && done == 0),
            Warp::ballot(squares != 0) >> (Warp::kWidth - 4) != 0};
  }

  __device__ Share update(const large::Network& network, large::Sums& sums, const Changes& changes,
                          int side) const {
    const bool starts_afresh = (changes.start_afresh >> 2 * side & 1) != 0;
    const int head = lane_ % large::kHeads;
    Share share{{}, starts_afresh || lane_ >= large::kHeads ? 0 : sums.material[head]};
    for (int i = 0; i < kSlices; ++i)
      share.pairs[i] = load_own_slice(sums.pairs.data() + 4 * lane_ + kSliceStep * i);
    if (starts_afresh) [[unlikely]]
      share.pairs = load(network, large::kBias);
    std::uint32_t left = changes.have_input >> 2 * side;
    WM_ROLLED for (int source = 2 * side; (left & 3) != 0; source += 4, left >>= 4) {
      const int added = Warp::from_lane(source, changes.input);
      const int removed = Warp::from_lane(source + 1, changes.input);
      share.material += network.material[added][head] - network.material[removed][head];
      exchange(share.pairs, network, added, removed);
    }
    for (int i = 0; i < kSlices; ++i)
      store_slice(sums.pairs.data() + 4 * lane_ + kSliceStep * i, share.pairs[i]);
    if (lane_ < large::kHeads) sums.material[head] = share.material;
    return share;
  }

  __device__ Slices load(const large::Network& network, int input) const {
    const std::uint32_t* const own =
        network.rows[0].data() + opaque(input * large::kPairs + 4 * lane_);
    Slices slices;
    for (int i = 0; i < kSlices; ++i) slices[i] = load_slice(own + kSliceStep * i);
    return slices;
  }

  /// If every warp of a card read the row of zeros, they would queue for it.
  __device__ void exchange(Slices& pairs, const large::Network& network, int added,
                           int removed) const {
    if (greater(added, removed) == large::kNoInput) {
      const Slices terms = load(network, lesser(added, removed));
      const std::uint32_t sign = added < removed ? 1U : ~0U;
      for (int i = 0; i < kSlices; ++i) {
        for (int j = 0; j < 4; ++j) pairs[i][j] += sign * terms[i][j];
      }
    } else {
      const Slices more = load(network, added);
      const Slices less = load(network, removed);
      for (int i = 0; i < kSlices; ++i) {
        for (int j = 0; j < 4; ++j) pairs[i][j] += more[i][j] - less[i][j];
      }
    }
  }

  __device__ static large::Quad products_of(const Slice& pairs) {
    // The square of a + 65536 b has 2ab in its upper half, and so ab / 128 in its top byte.
    Slice squares;
    for (int j = 0; j < 4; ++j) {
      const Pair active = clamp_pair(pairs[j], large::kTop);
      squares[j] = active * active;
    }
    return top_bytes(squares[0], squares[1], squares[2], squares[3]);
  }

  /// The output that ends in this lane: its bits 0 to 3 are the lane's bits 3, 2, 0 and 1.
  __device__ int own_output() const {
    return 4 * (lane_ & 3) + (lane_ >> 1 & 2) + (lane_ >> 3 & 1);
  }

  /// Returns `own_output`.
  __device__ int first_layer(const large::Head& head, const Quads& ours,
                             const Quads& theirs) const {
    // The outputs are in four groups, which each lane takes in an order of its own. So no lane has
    // to choose which groups to hand over below.
    Array<Array<int, 4>, 4> sums{};
    for (int i = 0; i < 2 * kSlices; ++i) {
      const large::Quad quad = i < kSlices ? ours[i % kSlices] : theirs[i % kSlices];
      // Most quads are zero. They all read the first weights, which spares the cache.
      const auto& weights = head.first.weights[quad != 0 ? Warp::kWidth * i + lane_ : 0];
      for (int group = 0; group < 4; ++group) {
        const Slice factors = load_cached_slice(&weights[4 * (group ^ (lane_ & 3))]);
        for (int j = 0; j < 4; ++j)
          sums[group][j] = add_byte_products(sums[group][j], quad, factors[j]);
      }
    }
    // At each step, a lane hands half of its sums to a partner and takes the partner's other half.
    Array<int, 4> four;
    for (int j = 0; j < 4; ++j) {
      four[j] = sums[0][j] + Warp::from_partner(2, sums[2][j]) +
                Warp::from_partner(1, sums[1][j] + Warp::from_partner(2, sums[3][j]));
    }
    const auto halve = [this](int distance, int low, int high) {
      const bool keeps_high = (lane_ & distance) != 0;
      return (keeps_high ? high : low) + Warp::from_partner(distance, keeps_high ? low : high);
    };
    const int even = halve(4, four[0], four[2]);
    const int odd = halve(4, four[1], four[3]);
    const int one = halve(8, even, odd);
    return one + Warp::from_partner(16, one) + head.first.bias[own_output()];
  }

  /// Each lane has one output of the second layer.
  __device__ int later_layers(const large::Head& head, int first) const {
    int quad = (lane_ < 16 ? large::clipped_square(first) : large::clipped(first))
               << 8 * (own_output() & 3);
    quad |= Warp::from_partner(4, quad);
    quad |= Warp::from_partner(8, quad);
    int second = head.second.bias[lane_];
    for (int i = 0; i < head.second.kQuads; ++i) {
      second = add_byte_products(second, Warp::from_lane(i % 4 + 16 * (i / 4), quad),
                                 head.second.weights[i][lane_]);
    }
    return head.last_bias + Warp::sum(large::clipped(second) * head.last_weights[lane_]);
  }

  /// Otherwise nvcc keeps all that follows from the lane's number in registers, for the whole
  /// search.
  int lane_ = opaque(Warp::lane());
  CurrentSums& current_ = CurrentSums::of_warp();
};

/// For `Search`. The launch needs shared memory for `CurrentSums`, and must begin them.
struct WarpLarge {
  __device__ int operator()(const large::Network& network, large::SumsCache& cache,
                            const Position& position) const {
    return WarpEvaluation().score(network, cache, position);
  }
};

}  // namespace warpmate::gpu
