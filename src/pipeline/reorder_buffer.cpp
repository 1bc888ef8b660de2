#include "pipeline/reorder_buffer.hpp"

#include <algorithm>
#include <utility>

namespace warpmate {

std::size_t weight_of(const Item& item) { return std::max<std::size_t>(item.positions, 1); }

void ReorderBuffer::widen_to(std::size_t weight) {
  constexpr std::size_t kLeastBytes = 16 << 20;
  constexpr std::size_t kBytesAPosition = 256;
  weight_limit_ = std::max(weight_limit_, weight);
  byte_limit_ = std::max(kLeastBytes, kBytesAPosition * weight_limit_);
}

Item& ReorderBuffer::add(std::unique_ptr<Item> item) {
  item->bytes_held = item->bytes();
  bytes_ += item->bytes_held;
  return *items_.emplace_back(std::move(item));
}

std::vector<Item*> ReorderBuffer::admit_prepared(const std::function<void(Item&)>& admit) {
  std::vector<Item*> admitted;
  for (; !is_all_admitted() && items_[admitted_]->stage == Item::Stage::Prepared; ++admitted_) {
    Item& item = *admitted.emplace_back(items_[admitted_].get());
    admit(item);
    weight_ += weight_of(item);
  }
  return admitted;
}

std::vector<std::unique_ptr<Item>> ReorderBuffer::take_finished() {
  std::vector<std::unique_ptr<Item>> finished;
  for (; can_write(); --admitted_) {
    const Item& item = *finished.emplace_back(std::move(items_.front()));
    weight_ -= weight_of(item);
    bytes_ -= item.bytes_held;
    items_.pop_front();
  }
  return finished;
}

}  // namespace warpmate
