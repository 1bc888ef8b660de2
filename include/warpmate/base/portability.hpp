// Lets one source compile for host and device. The code that differs between the two is all in
// intrinsics.hpp.
#pragma once

#ifdef __CUDACC__
#define WM_HD __host__ __device__ __forceinline__
#else
#define WM_HD inline
#endif

namespace warpmate {

// The standard library's versions of these are host functions.
template <typename T>
WM_HD constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <typename T>
WM_HD constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

template <typename T>
WM_HD constexpr T clamped(T value, T low, T high) {
  return lesser(greater(value, low), high);
}

WM_HD constexpr int magnitude(int value) { return value < 0 ? -value : value; }

/// A fixed array that device code may index.
template <typename T, int Size>
struct Array {
  T items[Size];  // NOLINT(modernize-avoid-c-arrays): this is the wrapper.

  WM_HD constexpr T& operator[](int index) { return items[index]; }
  WM_HD constexpr const T& operator[](int index) const { return items[index]; }
  [[nodiscard]] WM_HD constexpr T* data() { return items; }
  [[nodiscard]] WM_HD constexpr const T* data() const { return items; }
  [[nodiscard]] WM_HD constexpr T* begin() { return items; }
  [[nodiscard]] WM_HD constexpr const T* begin() const { return items; }
  [[nodiscard]] WM_HD constexpr T* end() { return items + Size; }
  [[nodiscard]] WM_HD constexpr const T* end() const { return items + Size; }
  bool operator==(const Array&) const = default;
};

}  // namespace warpmate
