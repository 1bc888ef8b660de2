// Tests of 64 bytes at once, for the quick ways through ordinary text. Each test gives a bit for
// each byte. No vector is passed between functions, so code for any processor may call them.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/processor.hpp"
#include "pgn/byte_masks.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace warpmate::pgn {

inline constexpr std::size_t kBlockBytes = 64;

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

  /// Each bit becomes the parity of itself and all lower ones.
  static std::uint64_t running_parity(std::uint64_t bits) {
    for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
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
#define WM_FOR_AVX512 gnu::target("avx512bw,avx512vl,avx512vbmi2,pclmul,bmi,bmi2,popcnt")

struct Avx2Block : BaselineBlock {
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): templates choose the type.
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

/// A block that is full of each byte.
alignas(kBlockBytes) inline constexpr auto kFilledBlocks = [] {
  std::array<std::array<unsigned char, kBlockBytes>, 256> blocks{};
  for (std::size_t byte = 0; byte < blocks.size(); ++byte) blocks[byte].fill(byte);
  return blocks;
}();

struct Avx512Block {
  const char* start;

  [[nodiscard, WM_FOR_AVX512]] std::uint64_t within(unsigned char low, unsigned char high) const {
    // GCC would build each constant anew for each block, so it must not see what the table holds.
    const auto* filled = reinterpret_cast<const __m512i*>(kFilledBlocks.data());
    asm("" : "+r"(filled));
    const __m512i bytes = _mm512_loadu_si512(start);
    std::uint64_t bits = low == high ? _mm512_cmpeq_epi8_mask(bytes, filled[low])
                                     : _mm512_cmple_epu8_mask(_mm512_sub_epi8(bytes, filled[low]),
                                                              filled[high - low]);
    // It would also move masks back and forth between the two kinds of register.
    asm("" : "+r"(bits));
    return bits;
  }

  [[WM_FOR_AVX512]] static std::uint64_t running_parity(std::uint64_t bits) {
    const __m128i wide = _mm_cvtsi64_si128(static_cast<long long>(bits));
    return _mm_cvtsi128_si64(_mm_clmulepi64_si128(wide, _mm_set1_epi8(-1), 0));
  }

  [[WM_FOR_AVX512]] static void write_places(std::uint64_t bits, std::size_t base,
                                             std::uint16_t* places) {
    using Words [[gnu::vector_size(kBlockBytes)]] = std::uint64_t;
    using Places [[gnu::vector_size(kBlockBytes)]] = std::uint16_t;
    constexpr int kPlaces = kBlockBytes / sizeof *places;
    if (std::popcount(bits) > kPlaces) return BaselineBlock::write_places(bits, base, places);
    const Words in_order = Words{0, 1, 2, 3, 4, 5, 6, 7} * 0x0808080808080808 + 0x0706050403020100;
    const __m512i packed = _mm512_maskz_compress_epi8(bits, __m512i(in_order));
    const auto wide = Places(_mm512_cvtepu8_epi16(_mm512_maskz_extracti64x4_epi64(0xF, packed, 0)));
    _mm512_storeu_si512(places, __m512i(wide + static_cast<std::uint16_t>(base)));
  }
};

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
  if (level >= VectorLevel::Avx2) return inlined_for_avx2([&] { return work(Avx2Block{}); });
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
