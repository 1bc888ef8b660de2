// The part of CUDA C++ that nvcc builds in, for g++. Grids and blocks have one dimension, and the
// only shared memory is shared_memory<T>().
#pragma once

#include <concepts>
#include <cstdint>

#include "simt/lane.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's.

// GCC's ThreadSanitizer misses the store in `place = f()` when f returns a struct and is not
// inlined. So a kernel inlines all that it calls, as it does under nvcc.
#ifdef WARPMATE_SIMT_TSAN
#define __global__ __attribute__((flatten))
#else
#define __global__
#endif
#define __device__
#define __host__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __maxnreg__(count)
#define __grid_constant__

namespace warpmate::simt {

struct Coordinate {
  unsigned x = 0;
};

template <typename T>
concept Word = std::same_as<T, int> || std::same_as<T, unsigned>;

template <typename T>
concept Shuffled = std::integral<T> && (sizeof(T) == 4 || sizeof(T) == 8);

}  // namespace warpmate::simt

struct alignas(16) uint4 {
  unsigned x, y, z, w;
};

extern thread_local constinit warpmate::simt::Coordinate threadIdx, blockIdx, blockDim, gridDim;

namespace warpmate::simt {

inline unsigned lane_in_warp() { return threadIdx.x % kWarpSize; }

template <typename T>
T combine(Collective collective, Site site, unsigned mask, T value, unsigned source = 0) {
  return static_cast<T>(meet({collective, site, mask, static_cast<std::int64_t>(value), source}));
}

template <typename T>
T add_atomically(T* place, T value) {
  give_way();
  return __atomic_fetch_add(place, value, __ATOMIC_RELAXED);
}

}  // namespace warpmate::simt

namespace warpmate::simt::builtins {

inline void __syncthreads(Site site = Site::current()) { meet({Collective::SyncThreads, site}); }

inline void __syncwarp(unsigned mask = ~0U, Site site = Site::current()) {
  meet({Collective::SyncWarp, site, mask});
}

template <Shuffled T>
T __shfl_sync(unsigned mask, T value, int source, unsigned width = kWarpSize,
              Site site = Site::current()) {
  const unsigned first = lane_in_warp() / width * width;
  return combine(Collective::Shuffle, site, mask, value, first + source % width);
}

template <Shuffled T>
T __shfl_up_sync(unsigned mask, T value, unsigned delta, unsigned width = kWarpSize,
                 Site site = Site::current()) {
  const unsigned lane = lane_in_warp();
  const bool inside = lane % width >= delta;
  return combine(Collective::Shuffle, site, mask, value, inside ? lane - delta : lane);
}

template <Shuffled T>
T __shfl_down_sync(unsigned mask, T value, unsigned delta, unsigned width = kWarpSize,
                   Site site = Site::current()) {
  const unsigned lane = lane_in_warp();
  const bool inside = lane % width + delta < width;
  return combine(Collective::Shuffle, site, mask, value, inside ? lane + delta : lane);
}

/// As on a GPU, a lane may read from an earlier group of `width` lanes, but not from a later one.
template <Shuffled T>
T __shfl_xor_sync(unsigned mask, T value, int flip, unsigned width = kWarpSize,
                  Site site = Site::current()) {
  const unsigned lane = lane_in_warp();
  const unsigned other = lane ^ flip;
  const bool inside = other / width <= lane / width;
  return combine(Collective::Shuffle, site, mask, value, inside ? other : lane);
}

inline unsigned __ballot_sync(unsigned mask, int predicate, Site site = Site::current()) {
  return combine(Collective::Ballot, site, mask, predicate != 0 ? 1U << lane_in_warp() : 0U);
}

inline int __any_sync(unsigned mask, int predicate, Site site = Site::current()) {
  return combine(Collective::Any, site, mask, predicate != 0 ? 1 : 0);
}

template <Word T>
T __reduce_add_sync(unsigned mask, T value, Site site = Site::current()) {
  return combine(Collective::Add, site, mask, value);
}

template <Word T>
T __reduce_max_sync(unsigned mask, T value, Site site = Site::current()) {
  return combine(Collective::Max, site, mask, value);
}

inline unsigned __reduce_or_sync(unsigned mask, unsigned value, Site site = Site::current()) {
  return combine(Collective::Or, site, mask, value);
}

inline int atomicAdd(int* place, int value) { return add_atomically(place, value); }
inline unsigned atomicAdd(unsigned* place, unsigned value) { return add_atomically(place, value); }
inline unsigned long long atomicAdd(unsigned long long* place, unsigned long long value) {
  return add_atomically(place, value);
}

inline unsigned atomicCAS(unsigned* place, unsigned expected, unsigned value) {
  give_way();
  __atomic_compare_exchange_n(place, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
}

}  // namespace warpmate::simt::builtins

using namespace warpmate::simt::builtins;

// NOLINTEND(readability-identifier-naming)
