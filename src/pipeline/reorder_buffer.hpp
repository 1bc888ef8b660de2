// The items between reading and writing. The runner guards it with one mutex.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "pipeline/item.hpp"

namespace warpmate {

/// Weight is counted in positions, and every item weighs at least one.
std::size_t weight_of(const Item& item);

/// Items pass it twice in order, each time as soon as they and all before them have reached an
/// `Item::Stage`: to be admitted, and to be written.
class ReorderBuffer {
 public:
  /// Bounds both the weight and, for heavily commented games, the bytes held.
  void widen_to(std::size_t weight);
  [[nodiscard]] bool is_full() const { return weight_ >= weight_limit_ || bytes_ >= byte_limit_; }
  [[nodiscard]] bool is_empty() const { return items_.empty(); }

  Item& add(std::unique_ptr<Item> item);
  /// Calls `admit` for the prepared items that are next in order, and returns them.
  std::vector<Item*> admit_prepared(const std::function<void(Item&)>& admit);
  [[nodiscard]] bool is_all_admitted() const { return admitted_ == items_.size(); }

  [[nodiscard]] bool can_write() const {
    return !items_.empty() && items_.front()->stage == Item::Stage::Finished;
  }
  /// The finished items at the front.
  std::vector<std::unique_ptr<Item>> take_finished();

 private:
  std::deque<std::unique_ptr<Item>> items_;
  std::size_t admitted_ = 0;  // how many, from the front
  std::size_t weight_ = 0;    // of those
  std::size_t bytes_ = 0;
  std::size_t weight_limit_ = 0;
  std::size_t byte_limit_ = 0;
};

}  // namespace warpmate
