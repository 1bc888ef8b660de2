// Every branch on __CUDA_ARCH__ is in this header. The emulator runs only the host side of each,
// so a change to a device side needs `warpmate selftest` on a real card.
#pragma once

#include <cstdint>

#include "warpmate/base/portability.hpp"

// Defines `name()`, which returns a constant table from the memory of whichever side calls it.
#ifdef __CUDACC__
#define WM_DEVICE_COPY(Type, name, value) static __device__ const Type name##_on_device = value;
#else
#define WM_DEVICE_COPY(Type, name, value)
#endif
#ifdef __CUDA_ARCH__
#define WM_THIS_SIDE(name) name##_on_device
#else
#define WM_THIS_SIDE(name) name##_on_host
#endif
#define WM_CONSTANT_TABLE(Type, name, value)    \
  inline constexpr Type name##_on_host = value; \
  WM_DEVICE_COPY(Type, name, value)             \
  WM_HD const Type& name() { return WM_THIS_SIDE(name); }

namespace warpmate {

WM_HD int count_bits(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __popc(bits);
#else
  return __builtin_popcount(bits);
#endif
}

WM_HD int count_bits(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __popcll(bits);
#else
  return __builtin_popcountll(bits);
#endif
}

/// The index of the lowest set bit; `bits` must not be zero.
WM_HD int lowest_bit(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  const auto low = static_cast<std::uint32_t>(bits);
  const auto half = low != 0 ? low : static_cast<std::uint32_t>(bits >> 32);
  return (low != 0 ? 31 : 63) - __clz(half & (0 - half));
#else
  return __builtin_ctzll(bits);
#endif
}

/// The index of the highest set bit; `bits` must not be zero.
WM_HD int highest_bit(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  return 31 - __clz(bits);
#else
  return 31 - __builtin_clz(bits);
#endif
}

WM_HD std::uint64_t reverse_bytes(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  const std::uint64_t high = __byte_perm(static_cast<std::uint32_t>(bits), 0, 0x0123);
  return high << 32 | __byte_perm(static_cast<std::uint32_t>(bits >> 32), 0, 0x0123);
#else
  return __builtin_bswap64(bits);
#endif
}

}  // namespace warpmate
