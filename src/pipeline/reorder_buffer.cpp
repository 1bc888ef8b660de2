#include "pipeline/reorder_buffer.hpp"

#include <algorithm>
#include <utility>

namespace warpmate {

std::size_t weight_of(const Entry& entry) { return std::max<std::size_t>(entry.positions, 1); }

std::size_t bytes_of(const Entry& entry) {
  // Even the shortest game has its lists of tags and tokens.
  constexpr std::size_t kLeastBytesOfLists = 1024;
  const CheckedGame& game = entry.game;
  return sizeof entry + game.record.text.size() + (game.is_position ? 0 : kLeastBytesOfLists);
}

void ReorderBuffer::widen_to(std::size_t weight) {
  constexpr std::size_t kLeastBytes = 16 << 20;
  constexpr std::size_t kBytesAPosition = 256;
  weight_limit_ = std::max(weight_limit_, weight);
  byte_limit_ = std::max(kLeastBytes, kBytesAPosition * weight_limit_);
}

Entry& ReorderBuffer::add(std::unique_ptr<Entry> entry) {
  entry->bytes_held = bytes_of(*entry);
  bytes_ += entry->bytes_held;
  return *entries_.emplace_back(std::move(entry));
}

std::vector<Entry*> ReorderBuffer::admit_prepared(const std::function<void(Entry&)>& admit) {
  std::vector<Entry*> admitted;
  for (; !is_all_admitted() && entries_[admitted_]->stage == Entry::Stage::Prepared; ++admitted_) {
    Entry& entry = *admitted.emplace_back(entries_[admitted_].get());
    admit(entry);
    weight_ += weight_of(entry);
  }
  return admitted;
}

std::vector<std::unique_ptr<Entry>> ReorderBuffer::take_finished() {
  std::vector<std::unique_ptr<Entry>> finished;
  for (; can_write(); --admitted_) {
    const Entry& entry = *finished.emplace_back(std::move(entries_.front()));
    weight_ -= weight_of(entry);
    bytes_ -= entry.bytes_held;
    entries_.pop_front();
  }
  return finished;
}

}  // namespace warpmate
