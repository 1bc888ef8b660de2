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

EntrySlice ReorderBuffer::add(std::vector<std::unique_ptr<Entry>> entries) {
  EntrySlice slice{first_ + slots_.size(), {}};
  for (std::unique_ptr<Entry>& entry : entries) {
    bytes_ += bytes_of(*entry);
    slice.entries.push_back(entry.get());
    slots_.push_back({std::move(entry)});
  }
  return slice;
}

void ReorderBuffer::mark_prepared(const EntrySlice& slice,
                                  const std::function<void(Entry&)>& admit) {
  for (std::size_t i = 0; i < slice.entries.size(); ++i) slot(slice.first + i).prepared = true;
  for (; !is_all_prepared() && slot(prepared_end_).prepared; ++prepared_end_) {
    Entry& entry = *slot(prepared_end_).entry;
    admit(entry);
    weight_ += weight_of(entry);
    ready_weight_ += weight_of(entry);
  }
}

EntrySlice ReorderBuffer::take_ready(std::size_t weight) {
  EntrySlice slice{taken_end_, {}};
  std::size_t taken = 0;
  for (; taken_end_ < prepared_end_ && taken < weight; ++taken_end_) {
    slice.entries.push_back(slot(taken_end_).entry.get());
    taken += weight_of(*slice.entries.back());
  }
  ready_weight_ -= taken;
  return slice;
}

void ReorderBuffer::mark_finished(const EntrySlice& slice) {
  for (std::size_t i = 0; i < slice.entries.size(); ++i) slot(slice.first + i).finished = true;
}

std::vector<std::unique_ptr<Entry>> ReorderBuffer::take_finished() {
  std::vector<std::unique_ptr<Entry>> entries;
  for (; can_write(); ++first_) {
    const Entry& entry = *entries.emplace_back(std::move(slots_.front().entry));
    weight_ -= weight_of(entry);
    bytes_ -= bytes_of(entry);
    slots_.pop_front();
  }
  return entries;
}

}  // namespace warpmate
