// The networks that a search uses, and the large one's score in the search's units.
#pragma once

#include <cstdint>

#include "engine/large_evaluate.hpp"
#include "engine/network.hpp"
#include "warpmate/engine/score.hpp"

namespace warpmate {

/// The small network scores every node. The large one, if there is one, scores those again whose
/// score matters. Both are in the memory of whichever device searches.
struct Networks {
  const Network* small = nullptr;
  const large::Network* large = nullptr;

  /// Turns the search's units into centipawns.
  [[nodiscard]] WM_HD const ScoreScale& scale() const {
    return large != nullptr ? large->scale : small->scale;
  }
};

/// In the units that the small network was taught in, so that the two scores compare.
WM_HD Score units_of(int large_score, const Position& position) {
  constexpr int kLargest = 1 << 16;
  const int score = clamped(large_score, -kLargest, +kLargest);
  // The network's score counts for more where there are more pieces.
  const int units = score * (430 + 4 * count_bits(position.occupied())) / 1000;
  // With little material, deep searches find a lead to be worth more than the network says.
  constexpr int kLittleMaterial = 18;
  const int bonus = units * greater(kLittleMaterial - total_material(position), 0) / 32;
  return clamped(units + bonus, -kMaxCentipawns, +kMaxCentipawns);
}

WM_HD Score centipawns_of(int large_score, const large::Network& network,
                          const Position& position) {
  return network.scale.apply(units_of(large_score, position), position);
}

/// The large network's scores of recent positions, which every iteration of a search meets again.
/// It starts as all zero. An entry and its place hold the whole key between them, so what it holds
/// never changes a score.
class ScoreCache {
 public:
  class Entry {
   public:
    Entry() = default;
    WM_HD Entry(Key key, Score score) : word_((key & ~kScoreMask) | (score + kOffset)) {}

    [[nodiscard]] WM_HD bool is_of(Key key) const { return (word_ ^ key) <= kScoreMask; }
    [[nodiscard]] WM_HD Score score() const {
      return static_cast<int>(word_ & kScoreMask) - kOffset;
    }

   private:
    static constexpr int kOffset = 1 << 14;
    static constexpr Key kScoreMask = 2 * kOffset - 1;

    Key word_;
  };

  WM_HD Entry& slot(Key key) { return entries_[static_cast<int>(key & (kEntries - 1))]; }

 private:
  static constexpr int kEntries = 1 << 15;

  Array<Entry, kEntries> entries_;
};

}  // namespace warpmate
