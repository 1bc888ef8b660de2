// The part of the large network's cache that a warp keeps in shared memory.
#pragma once

#include <cstdint>

#include "engine/large_evaluate.hpp"
#include "kernels/warp.cuh"

namespace warpmate::gpu {

/// A warp's latest sums for each side. They go back to the cache only when the
/// king moves, which spares L2 a sixth of its traffic.
class CurrentSums {
 public:
  __device__ static CurrentSums& of_warp() { return *shared_memory<CurrentSums>(); }

  /// At the start of a kernel. What the last one left here is lost, and the cache has older sums.
  __device__ void begin(large::SumsCache& cache) {
    for (int side = 0; side < 2; ++side)
      fetch(cache, large::SumsCache::place_of(static_cast<Color>(side), Square(0)), side, false);
  }

  /// Each lane names a side, and the place that it needs for that side.
  __device__ void choose(large::SumsCache& cache, int side, int place) {
    WM_ROLLED while (const std::uint32_t stale = Warp::ballot(places_[side] != place)) {
      const int lane = highest_bit(stale);
      fetch(cache, Warp::from_lane(lane, place), Warp::from_lane(lane, side), true);
    }
  }

  __device__ large::Sums& operator[](int side) { return sums_[side]; }

 private:
  __device__ void fetch(large::SumsCache& cache, int place, int side, bool saves) {
    constexpr int kSlices = sizeof(large::Sums) / sizeof(Slice);
    constexpr int kTurns = (kSlices + Warp::kWidth - 1) / Warp::kWidth;
    const int lane = opaque(Warp::lane());
    const auto slice = [&](large::Sums& sums, int turn) {
      return reinterpret_cast<Slice*>(&sums) + lane + Warp::kWidth * turn;
    };
    const auto takes = [&](int turn) { return turn + 1 < kTurns || lane < kSlices % Warp::kWidth; };
    Warp::sync();
    Array<Slice, kTurns> next;
    for (int turn = 0; turn < kTurns; ++turn) {
      if (takes(turn)) next[turn] = load_slice(slice(cache[place], turn));
    }
    large::Sums& old = cache[saves ? places_[side] : place];
    for (int turn = 0; turn < kTurns; ++turn) {
      if (!takes(turn)) continue;
      if (saves) store_slice(slice(old, turn), load_own_slice(slice(sums_[side], turn)));
      store_slice(slice(sums_[side], turn), next[turn]);
    }
    publish(Warp{}, places_[side], place);
  }

  Array<large::Sums, 2> sums_;
  Array<int, 2> places_;
};

}  // namespace warpmate::gpu
