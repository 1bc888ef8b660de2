// A team's private transposition table, in memory that the caller owns.
#pragma once

#include <cstdint>

#include "engine/tuning.hpp"
#include "warpmate/base/team.hpp"
#include "warpmate/chess/keys.hpp"
#include "warpmate/engine/score.hpp"

namespace warpmate {

/// What a stored score says about the true one. None marks an empty entry.
enum class Bound : std::uint32_t { None, Lower, Upper, Exact };

/// Eight bytes, so that a probe is one load. It keeps 24 bits of the key besides those that chose
/// the slot; the rare false match cannot crash, since a stored move only orders generated ones.
class alignas(8) HashEntry {
 public:
  static constexpr int kMaxDepth = 63;

  HashEntry() = default;
  /// `score` counts mates from the root, `ply` moves above the node.
  WM_HD HashEntry(Key key, Move move, Score score, int ply, int depth, Bound bound)
      : tag_(check_bits(key) | depth << 2 | static_cast<std::uint32_t>(bound)),
        content_(pair_of(static_cast<int>(move.bits()), further(score, -ply))) {}

  [[nodiscard]] WM_HD bool is_of(Key key) const {
    return (tag_ & ~0xFFU) == check_bits(key) && bound() != Bound::None;
  }
  [[nodiscard]] WM_HD Move move() const { return Move::from_bits(content_); }
  [[nodiscard]] WM_HD Score score(int ply) const { return further(high_of(content_), ply); }
  [[nodiscard]] WM_HD int depth() const { return static_cast<int>(tag_ >> 2 & kMaxDepth); }
  [[nodiscard]] WM_HD Bound bound() const { return static_cast<Bound>(tag_ & 3); }

  /// Whether the true score is known to lie on the same side of `threshold` as the stored one.
  [[nodiscard]] WM_HD bool settles(Score threshold, int ply) const {
    const Bound needed = score(ply) >= threshold ? Bound::Lower : Bound::Upper;
    return (tag_ & static_cast<std::uint32_t>(needed)) != 0;
  }

  /// Whether a new result takes this one's slot. A deeper exact score of the same position stays,
  /// so that a search's first iterations do not wipe out what the game's other searches found.
  [[nodiscard]] WM_HD bool gives_way_to(Key key, int new_depth, Bound new_bound) const {
    if (is_of(key) && bound() == Bound::Exact) return depth() <= new_depth;
    return new_bound == Bound::Exact || depth() <= new_depth + tuning::kHashKeepDepth;
  }

 private:
  WM_HD static std::uint32_t check_bits(Key key) {
    return static_cast<std::uint32_t>(key >> 32) & ~0xFFU;
  }

  std::uint32_t tag_;
  Pair content_;
};
static_assert(sizeof(HashEntry) == 8);

/// What an earlier unit found out about a position. A unit's table starts with its hints.
struct Hint {
  Key key;
  HashEntry entry;
};

struct Hints {
  const Hint* first;
  std::uint32_t count;
};

class HashTable {
 public:
  static constexpr int kMinBits = 8;
  static constexpr int kMaxBits = 20;

  HashTable() = default;
  /// `bits` is at least kMinBits.
  WM_HD HashTable(HashEntry* entries, int bits) : entries_(entries), mask_((1U << bits) - 1) {}

  template <Team T>
  WM_HD void clear(const T& team) const {
    team.sync();
    constexpr int kLeastEntries = 1 << kMinBits;
    WM_ROLLED for (std::uint32_t first = 0; first <= mask_; first += kLeastEntries) {
      HashEntry* const own = entries_ + first + team.lane();
      for (int i = 0; i < kLeastEntries; i += T::kWidth) own[i] = HashEntry{};
    }
    team.sync();
  }

  /// Of two hints for one slot, the deeper stays, or else the later.
  template <Team T>
  WM_HD void insert(const T& team, Hints hints) const {
    if (team.lane() == 0) {
      WM_ROLLED for (std::uint32_t i = 0; i < hints.count; ++i) {
        const Hint hint = hints.first[i];
        HashEntry& entry = slot(hint.key);
        if (entry.depth() <= hint.entry.depth()) entry = hint.entry;
      }
    }
    team.sync();
  }

  [[nodiscard]] WM_HD HashEntry& slot(Key key) const {
    return entries_[static_cast<std::uint32_t>(key) & mask_];
  }

 private:
  HashEntry* entries_;
  std::uint32_t mask_;
};

}  // namespace warpmate
