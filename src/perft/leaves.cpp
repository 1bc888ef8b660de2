// Compiled once for each kind of vector unit, with WARPMATE_LEAVES as the function's name. All that
// it calls is inlined, so no wide instruction can leak into an inline function that others share.
#include <array>

#include "perft/leaves.hpp"
#include "warpmate/perft/two_plies.hpp"

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace warpmate {
namespace {

#if defined(__AVX512VPOPCNTDQ__)
struct Lanes {
  static constexpr int kWidth = 8;
  using Bits [[gnu::vector_size(8 * kWidth)]] = Bitboard;
  using Sum = Bits;

  static Bits load(const std::uint32_t* words) {
    const __m256i narrow = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(words));
    return Bits(_mm512_maskz_cvtepu32_epi64(0xFF, narrow));
  }
  static Bits if_any(Bits set) { return Bits(set != 0); }
  static Sum count(Bits set) { return Sum(_mm512_popcnt_epi64(__m512i(set))); }
  static Bits total(Sum sum) { return sum; }
};
#elif defined(__AVX2__)
/// Sums are kept by rank, a byte each. At most 16 men can reach a square, so none overflows.
struct Lanes {
  static constexpr int kWidth = 4;
  using Bits [[gnu::vector_size(8 * kWidth)]] = Bitboard;
  using Sum = Bits;

  static Bits load(const std::uint32_t* words) {
    return Bits(_mm256_cvtepu32_epi64(_mm_loadu_si128(reinterpret_cast<const __m128i*>(words))));
  }
  static Bits if_any(Bits set) { return Bits(set != 0); }
  static Sum count(Bits set) {
    constexpr Bitboard kLowNibbles = 0x0F0F0F0F0F0F0F0F;
    return count_nibbles(set & kLowNibbles) + count_nibbles(set >> 4 & kLowNibbles);
  }
  static Bits total(Sum sum) { return Bits(_mm256_sad_epu8(__m256i(sum), __m256i{})); }

 private:
  static Sum count_nibbles(Bits nibbles) {
    const __m128i counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    return Sum(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(counts), __m256i(nibbles)));
  }
};
#else
using Lanes = OneLane;
#endif

}  // namespace

[[gnu::flatten]] int WARPMATE_LEAVES(const Position& position) {
  const TwoPlies plies(position);
  std::array<std::uint32_t, 1 + kMaxMoves + Lanes::kWidth> edits;
  edits[0] = plies.pass();
  int size = 1;
  const TwoPlies::Rest rest = plies.list_edits([&](int count) {
    size += count;
    return &edits[size - count];
  });
  for (int i = 0; i < Lanes::kWidth; ++i) edits[size + i] = 0;

  const TurnedBoard board = plies.board();
  std::array<std::uint64_t, edits.size()> replies;
  replies[0] = 0;
  for (int i = 0; i < size; i += Lanes::kWidth) {
    const Lanes::Bits counts = ReplyCounter<Lanes>(board, Lanes::load(&edits[i])).count();
    std::memcpy(&replies[i], &counts, sizeof counts);
  }
  std::uint64_t total = replies[0] * rest.idle_moves + rest.en_passant_replies;
  for (int i = 1; i < size; ++i) total += replies[i];
  return static_cast<int>(total);
}

}  // namespace warpmate
