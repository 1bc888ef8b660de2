// Tests of sixteen bytes at once, for the quick ways through ordinary text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace warpmate::pgn {

using Bytes [[gnu::vector_size(16)]] = signed char;

inline Bytes bytes_at(const char* start) {
  Bytes bytes;
  std::memcpy(&bytes, start, sizeof bytes);
  return bytes;
}

/// The top bit of each byte, which a comparison sets where it holds.
inline std::uint64_t bits_of(Bytes passed) {
#ifdef __SSE2__
  return static_cast<unsigned>(_mm_movemask_epi8(__m128i(passed)));
#else
  // A multiplication gathers the top bits of eight bytes.
  using Words [[gnu::vector_size(16)]] = std::uint64_t;
  const Words gathered = (Words(passed) & 0x8080808080808080) * 0x0002040810204081 >> 56;
  return gathered[0] | gathered[1] << 8;
#endif
}

}  // namespace warpmate::pgn
