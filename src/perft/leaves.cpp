// Compiled once for each kind of vector unit, with WARPMATE_FUNCTION as the function's name. All
// that it calls is inlined, so no wide instruction can leak into an inline function that others
// share.
#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "perft/leaves.hpp"
#include "perft/two_plies.hpp"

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

#ifdef __AVX2__
/// A lane each for the ranks, the files and the two kinds of diagonal.
struct FourLines {
  using Bits [[gnu::vector_size(32)]] = Bitboard;

  Bitboard empty;

  [[nodiscard]] Bits ahead(Bits set) const {
    return fill<1>(set, [](Bits bits, Bits steps) { return bits << steps; });
  }
  [[nodiscard]] Bits behind(Bits set) const {
    return fill<-1>(set, [](Bits bits, Bits steps) { return bits >> steps; });
  }

  static BoardTrace trace(const TurnedBoard& board, Bitboard zone) {
    const Bitboard straight = board.straight_sliders();
    const Bitboard diagonal = board.diagonal_sliders();
    const auto [sources, attacked, crossed] =
        trace_line<FourLines>(board, Bits{} + zone, Bits{straight, straight, diagonal, diagonal});
    const auto halves = [](Bits one, Bits other) {
      return __builtin_shufflevector(one, other, 0, 4, 2, 6) |
             __builtin_shufflevector(one, other, 1, 5, 3, 7);
    };
    const Bits seen = halves(sources, sources);
    const Bits both = halves(attacked, crossed);
    const Bits all = both | __builtin_shufflevector(both, both, 2, 3, 0, 1);
    return {seen[0], seen[2], all[0], all[1]};
  }

 private:
  template <int Way, typename Shift>
  [[nodiscard]] Bits fill(Bits set, Shift shift) const {
    using namespace compass;
    constexpr Bits kSteps{kEast, kNorth, kNorthEast, kNorthWest};
    constexpr Bits kArrivals{arrivals(Way * kEast), arrivals(Way * kNorth),
                             arrivals(Way * kNorthEast), arrivals(Way * kNorthWest)};
    Bits open = empty & kArrivals;
    for (int reach = 1; reach <= 4; reach *= 2) {
      set |= open & shift(set, kSteps * reach);
      open &= shift(open, kSteps * reach);
    }
    return shift(set, kSteps) & kArrivals;
  }
};
using Tracer = FourLines;
#else
using Tracer = LineByLine;
#endif

using LaneWords = std::array<std::uint64_t, Lanes::kWidth>;

LaneWords words_of(Lanes::Bits bits) { return std::bit_cast<LaneWords>(bits); }

std::uint64_t sum_of(Lanes::Bits bits) {
  const LaneWords words = words_of(bits);
  return std::accumulate(words.begin(), words.end(), std::uint64_t{0});
}

/// All bits of the first `count` lanes.
Lanes::Bits first_lanes(int count) {
  LaneWords numbers;
  std::iota(numbers.begin(), numbers.end(), 0);
  return -((std::bit_cast<Lanes::Bits>(numbers) - count) >> 63);
}

constexpr int kSpare = 16;

/// Writes the set's edits to these squares, and up to kSpare words after them. Returns their end.
std::uint32_t* write_edits(const EditSet& set, Bitboard squares, std::uint32_t* edits) {
  std::uint32_t* const end = edits + count_bits(squares);
  // How many there are is hard to predict, so the first few are written in any case.
#if defined(__AVX512VBMI2__)
  using Words [[gnu::vector_size(64)]] = std::uint32_t;
  const Words in_order =
      Words{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} * 0x04040404 + 0x03020100;
  const __m512i packed = _mm512_maskz_compress_epi8(squares, __m512i(in_order));
  const auto write = [&](__m128i bytes, std::uint32_t* place) {
    const Words words = Words(_mm512_maskz_cvtepu8_epi32(0xFFFF, bytes)) * set.factor + set.base;
    std::memcpy(place, &words, sizeof words);
  };
  write(_mm512_maskz_extracti32x4_epi32(0xF, packed, 0), edits);
  if (end > edits + kSpare) write(_mm512_maskz_extracti32x4_epi32(0xF, packed, 1), edits + kSpare);
#else
  do {
    for (int i = 0; i < 3; ++i) {
      *edits++ = set.edit(std::countr_zero(squares));
      squares &= squares - 1;
    }
  } while (squares != 0);
#endif
  return end;
}

}  // namespace

[[gnu::flatten]] int WARPMATE_FUNCTION(const Position& position) {
  const TwoPlies plies(position);
  // Those near the king come first, and the others fill their last vector.
  std::array<std::uint32_t, 1 + kMaxMoves + kSpare> edits;
  std::array<std::uint32_t, kMaxMoves + kSpare> others;
  edits[0] = plies.pass();
  std::uint32_t* end = &edits[1];
  std::uint32_t* others_end = others.data();
  const TwoPlies::Rest rest = plies.list_edit_sets(
      [&](const EditSet& set) {
        end = write_edits(set, set.near_king, end);
        others_end = write_edits(set, set.targets ^ set.near_king, others_end);
      },
      Tracer{});
  std::fill_n(others_end, Lanes::kWidth, 0);
  std::copy_n(others.data(), Lanes::kWidth, end);
  const auto near_king = static_cast<int>(end - edits.data());
  const int size = near_king + static_cast<int>(others_end - others.data());

  const TurnedBoard board = plies.board();
  int next = 0;
  Lanes::Bits sums{};
  const auto add = [&](Lanes::Bits replies) {
    sums += replies & first_lanes(size - next);
    next += Lanes::kWidth;
  };
  std::uint64_t after_pass = 0;
  std::uint64_t of_king_after_pass = 0;
  while (next < near_king) {
    const auto [of_king, of_others] =
        ReplyCounter<Lanes>(board, Lanes::load(&edits[next])).count_apart();
    if (next == 0) {
      after_pass = words_of(of_king + of_others)[0];
      of_king_after_pass = words_of(of_king)[0];
    }
    add(of_king + of_others);
  }
  const std::uint64_t by_kings = of_king_after_pass * greater(size - next, 0);
  while (next < size)
    add(ReplyCounter<Lanes>(board, Lanes::load(&others[next - near_king])).count_mobility());
  return static_cast<int>(sum_of(sums) + by_kings + after_pass * (rest.idle_moves - 1) +
                          rest.en_passant_replies);
}

}  // namespace warpmate
