// The counts at depth 2, which are most of what a CPU stores. Their entries are half the size of a
// SubtreeTable's, because first touching the memory and finding its pages cost as much as counting.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "perft/table.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {

/// A view of memory that starts as zeros. Threads share it without locks.
class TwoPlyTable {
 public:
  /// The count takes the place of the key's highest bits, which chose the bucket. The other half
  /// of the key is stored mixed with that word, so words from two racing writers match no key.
  struct Entry {
    std::uint64_t count_and_key;
    std::uint64_t mixed_key;
  };
  struct alignas(64) Bucket : std::array<Entry, 4> {};

  explicit TwoPlyTable(std::span<Bucket> buckets) : buckets_(buckets) {}

  [[nodiscard]] Bucket& bucket(const SubtreeKey& key) const {
    return buckets_[static_cast<std::size_t>(Count{key.high} * buckets_.size() >> 64)];
  }

  [[nodiscard]] std::optional<int> find(const SubtreeKey& key) const {
    for (const Entry& entry : bucket(key)) {
      const std::uint64_t word = load_shared_word(entry.count_and_key);
      if ((load_shared_word(entry.mixed_key) ^ word) == key.low &&
          ((word ^ key.high) & kKeyMask) == 0) {
        return static_cast<int>(word >> kKeyBits);
      }
    }
    return std::nullopt;
  }

  /// The oldest entry gives way, since transpositions mostly follow each other closely.
  void store(const SubtreeKey& key, int count) const {
    const std::uint64_t word =
        static_cast<std::uint64_t>(count) << kKeyBits | (key.high & kKeyMask);
    Entry moving{word, word ^ key.low};
    for (Entry& entry : bucket(key)) {
      const Entry older{load_shared_word(entry.count_and_key), load_shared_word(entry.mixed_key)};
      store_shared_word(entry.count_and_key, moving.count_and_key);
      store_shared_word(entry.mixed_key, moving.mixed_key);
      moving = older;
    }
  }

 private:
  static constexpr int kKeyBits = 45;
  static constexpr std::uint64_t kKeyMask = (std::uint64_t{1} << kKeyBits) - 1;
  static_assert(kMaxMoves * kMaxMoves < 1 << (64 - kKeyBits));

  std::span<Bucket> buckets_;
};

}  // namespace warpmate
