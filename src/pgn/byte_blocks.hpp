// Tests of 64 bytes at once, for the quick ways through ordinary text. Each test gives a bit for
// each byte. No vector is passed between functions, so code for any processor may call them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "base/processor.hpp"
#include "pgn/byte_masks.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace warpmate::pgn {

inline constexpr std::size_t kBlockBytes = 64;

/// Each bit becomes the parity of itself and all lower ones.
inline std::uint64_t running_parity(std::uint64_t bits) {
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

struct BaselineBlock {
  const char* start;

  /// The bytes from `low` to `high`, which count without a sign.
  [[nodiscard]] std::uint64_t within(unsigned char low, unsigned char high) const {
    using Unsigned [[gnu::vector_size(sizeof(Bytes))]] = unsigned char;
    const auto span = static_cast<unsigned char>(high - low);
    std::uint64_t bits = 0;
    for (std::size_t at = 0; at < kBlockBytes; at += sizeof(Bytes)) {
      const auto bytes = Unsigned(bytes_at(start + at));
      bits |= bits_of(Bytes(low == high ? bytes == low : bytes - low <= span)) << at;
    }
    return bits;
  }

  /// Writes `base` plus the index of each set bit, and may fill up to 64 places in all.
  static void write_places(std::uint64_t bits, std::size_t base, std::uint16_t* places) {
    // How many there are is hard to predict, so they are written several at a time.
    do {
      for (int i = 0; i < 8; ++i, bits &= bits - 1)
        *places++ = static_cast<std::uint16_t>(base + std::countr_zero(bits));
    } while (bits != 0);
  }
};

#ifdef __x86_64__
#define WM_FOR_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")
#define WM_FOR_AVX512 gnu::target("avx512bw,avx512vl,avx512vbmi2,bmi,bmi2,popcnt")

struct Avx2Block : BaselineBlock {
  [[nodiscard, WM_FOR_AVX2]] std::uint64_t within(unsigned char low, unsigned char high) const {
    using Half [[gnu::vector_size(32)]] = unsigned char;
    const auto span = static_cast<unsigned char>(high - low);
    std::uint64_t bits = 0;
    for (std::size_t at = 0; at < kBlockBytes; at += sizeof(Half)) {
      Half bytes;
      std::memcpy(&bytes, start + at, sizeof bytes);
      const auto passed = __m256i(low == high ? bytes == low : bytes - low <= span);
      bits |= std::uint64_t{static_cast<unsigned>(_mm256_movemask_epi8(passed))} << at;
    }
    return bits;
  }
};

struct Avx512Block {
  using Whole [[gnu::vector_size(kBlockBytes)]] = unsigned char;

  const char* start;

  [[nodiscard, WM_FOR_AVX512]] std::uint64_t within(unsigned char low, unsigned char high) const {
    const auto bytes = Whole(_mm512_loadu_si512(start));
    if (low == high) return _mm512_cmpeq_epi8_mask(__m512i(bytes), __m512i(Whole{} + low));
    const auto span = static_cast<unsigned char>(high - low);
    return _mm512_cmple_epu8_mask(__m512i(bytes - low), __m512i(Whole{} + span));
  }

  [[WM_FOR_AVX512]] static void write_places(std::uint64_t bits, std::size_t base,
                                             std::uint16_t* places) {
    using Places [[gnu::vector_size(64)]] = std::uint16_t;
    Places in_order{0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                    16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    in_order += static_cast<std::uint16_t>(base);
    const auto low = static_cast<std::uint32_t>(bits);
    _mm512_storeu_si512(places, _mm512_maskz_compress_epi16(low, __m512i(in_order)));
    _mm512_storeu_si512(places + std::popcount(low),
                        _mm512_maskz_compress_epi16(bits >> 32, __m512i(in_order + 32)));
  }
};

template <typename Work>
[[WM_FOR_AVX2, gnu::flatten]] auto with_avx2_blocks(const Work& work) {
  return work(Avx2Block{});
}

template <typename Work>
[[WM_FOR_AVX512, gnu::flatten]] auto with_avx512_blocks(const Work& work) {
  return work(Avx512Block{});
}
#endif

template <typename Work>
[[gnu::flatten]] auto with_baseline_blocks(const Work& work) {
  return work(BaselineBlock{});
}

/// Calls `work` with a block that points nowhere, whose type is the best one for `level`. All of
/// `work` is inlined into a function that is compiled for that level.
template <typename Work>
auto with_blocks([[maybe_unused]] VectorLevel level, const Work& work) {
#ifdef __x86_64__
  if (level >= VectorLevel::Avx512Popcount) return with_avx512_blocks(work);
  if (level >= VectorLevel::Avx2) return with_avx2_blocks(work);
#endif
  return with_baseline_blocks(work);
}

/// The bytes of `block` that are one of these.
template <char... Wanted, typename Block>
std::uint64_t bytes_equal(const Block& block) {
  return (... | block.within(Wanted, Wanted));
}

template <typename Block>
std::uint64_t letters_of(const Block& block) {
  return block.within('A', 'Z') | block.within('a', 'z');
}

}  // namespace warpmate::pgn
