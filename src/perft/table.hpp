// The counts of finished subtrees, shared without locks by all threads of a CPU or a GPU.
#pragma once

#include <cstddef>
#include <cstdint>

#include "warpmate/chess/position.hpp"
#include "warpmate/perft/count.hpp"

namespace warpmate {

/// 128 bits, from two unrelated hashes of a position and a depth.
struct SubtreeKey {
  SubtreeKey() = default;
  WM_HD SubtreeKey(const Position& position, int depth)
      : low(position.key() ^ scramble(~static_cast<Key>(depth))) {
    // Castling rooks stand on the back ranks, which leaves the middle bytes free.
    high = position.castling_rooks() | static_cast<Key>(position.en_passant_square().index()) << 8 |
           static_cast<Key>(position.side_to_move()) << 16 | static_cast<Key>(depth) << 24;
    high = scramble(scramble(high) ^ position.men(Color::Black));
    for (int plane = 0; plane < 3; ++plane) high = scramble(high ^ position.plane(plane));
  }

  Key low;
  Key high;
};

/// The key is stored mixed with the count, so words from two racing writers match no key.
class SubtreeEntry {
 public:
  [[nodiscard]] WM_HD Count count() const {
    return Count{load_shared_word(words_[1])} << 64 | load_shared_word(words_[0]);
  }

  WM_HD bool find(const SubtreeKey& key, Count& found) const {
    found = count();
    return load_shared_word(words_[2]) == (key.low ^ static_cast<Key>(found)) &&
           load_shared_word(words_[3]) == (key.high ^ static_cast<Key>(found >> 64));
  }

  WM_HD void store(const SubtreeKey& key, Count count) {
    store_shared_word(words_[0], static_cast<Key>(count));
    store_shared_word(words_[1], static_cast<Key>(count >> 64));
    store_shared_word(words_[2], key.low ^ static_cast<Key>(count));
    store_shared_word(words_[3], key.high ^ static_cast<Key>(count >> 64));
  }

 private:
  Array<std::uint64_t, 4> words_;
};

struct alignas(64) SubtreeBucket : Array<SubtreeEntry, 2> {};

/// A view of memory that starts as zeros.
class SubtreeTable {
 public:
  SubtreeTable() = default;
  WM_HD SubtreeTable(SubtreeBucket* buckets, std::size_t size) : buckets_(buckets), size_(size) {}

  [[nodiscard]] WM_HD bool exists() const { return size_ > 0; }
  [[nodiscard]] WM_HD SubtreeBucket& bucket(const SubtreeKey& key) const {
    return buckets_[static_cast<std::size_t>(Count{key.high} * size_ >> 64)];
  }

  WM_HD bool find(const SubtreeKey& key, Count& found) const {
    return bucket(key)[0].find(key, found) || bucket(key)[1].find(key, found);
  }

  /// The smaller subtree gives way, so a bucket holds its largest count and its newest.
  WM_HD void store(const SubtreeKey& key, Count count) const {
    SubtreeBucket& both = bucket(key);
    both[both[1].count() < both[0].count() ? 1 : 0].store(key, count);
  }

 private:
  SubtreeBucket* buckets_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace warpmate
