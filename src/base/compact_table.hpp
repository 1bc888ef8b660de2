// A hash table for hundreds of millions of small items.
#pragma once

#include <cstdint>
#include <deque>
#include <stdexcept>
#include <utility>
#include <vector>

namespace warpmate {

/// It takes 5 to 11 bytes an item beside the item, where std::unordered_map takes about 30. Items
/// have a member function `hash`, and never move.
template <typename Item>
class CompactTable {
 public:
  static constexpr std::size_t kMostItems = UINT32_MAX - 1;

  /// The first with that hash for which `matches` holds, or null.
  template <typename Matches>
  [[nodiscard]] Item* find(std::uint64_t hash, Matches matches) {
    for (std::size_t slot = hash & mask(); index_[slot] != 0; slot = (slot + 1) & mask()) {
      if (Item& item = items_[index_[slot] - 1]; matches(item)) return &item;
    }
    return nullptr;
  }

  Item& add(const Item& item) {
    if (size() == kMostItems) throw std::length_error("past the limit of 4 billion entries");
    if (4 * size() >= 3 * index_.size()) grow();
    items_.push_back(item);
    enter(item, size());
    return items_.back();
  }

  /// In the order in which they were added.
  [[nodiscard]] const Item& operator[](std::size_t index) const { return items_[index]; }
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  /// Leaves it empty.
  std::deque<Item> take_items() { return std::exchange(*this, {}).items_; }

 private:
  [[nodiscard]] std::size_t mask() const { return index_.size() - 1; }

  void enter(const Item& item, std::size_t number) {
    std::size_t slot = item.hash() & mask();
    while (index_[slot] != 0) slot = (slot + 1) & mask();
    index_[slot] = static_cast<std::uint32_t>(number);
  }

  void grow() {
    const std::size_t slots = 2 * index_.size();
    // The old one goes first, so that the two are never held together.
    index_ = std::vector<std::uint32_t>();
    index_.resize(slots);
    std::size_t number = 0;
    for (const Item& item : items_) enter(item, ++number);
  }

  std::deque<Item> items_;
  /// Open addressing. Each is an item's number from 1, or 0.
  std::vector<std::uint32_t> index_ = std::vector<std::uint32_t>(16);
};

}  // namespace warpmate
