// The entries between reading and writing. The runner guards it with one mutex.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "pipeline/entry.hpp"

namespace warpmate {

/// Consecutive entries, which belong to one thread until it hands them back.
struct EntrySlice {
  std::uint64_t first = 0;
  std::vector<Entry*> entries;
};

/// Weight is counted in positions, and every entry weighs at least one.
std::size_t weight_of(const Entry& entry);
std::size_t bytes_of(const Entry& entry);

class ReorderBuffer {
 public:
  /// Bounds both the weight and, for heavily commented games, the bytes held.
  void widen_to(std::size_t weight);
  [[nodiscard]] bool is_full() const { return weight_ >= weight_limit_ || bytes_ >= byte_limit_; }
  [[nodiscard]] bool is_empty() const { return slots_.empty(); }

  EntrySlice add(std::vector<std::unique_ptr<Entry>> entries);
  /// `admit` gets each entry once all before it are prepared too.
  void mark_prepared(const EntrySlice& slice, const std::function<void(Entry&)>& admit);
  [[nodiscard]] bool is_all_prepared() const { return prepared_end_ == first_ + slots_.size(); }

  /// The weight of the prepared entries that are next in line for a search.
  [[nodiscard]] std::size_t ready_weight() const { return ready_weight_; }
  /// Takes ready entries until they weigh `weight`, or all of them.
  EntrySlice take_ready(std::size_t weight);
  /// False when no entry has gone on to a search, so that waiting would free no room.
  [[nodiscard]] bool has_taken_entries() const { return taken_end_ > first_; }

  void mark_finished(const EntrySlice& slice);
  [[nodiscard]] bool can_write() const { return !slots_.empty() && slots_.front().finished; }
  /// The finished entries at the front.
  std::vector<std::unique_ptr<Entry>> take_finished();

 private:
  struct Slot {
    std::unique_ptr<Entry> entry;
    bool prepared = false;
    bool finished = false;
  };

  Slot& slot(std::uint64_t index) { return slots_[index - first_]; }

  // Indices count entries from the start of the input.
  std::deque<Slot> slots_;
  std::uint64_t first_ = 0;
  std::uint64_t taken_end_ = 0;
  std::uint64_t prepared_end_ = 0;
  std::size_t ready_weight_ = 0;
  std::size_t weight_ = 0;
  std::size_t bytes_ = 0;
  std::size_t weight_limit_ = 0;
  std::size_t byte_limit_ = 0;
};

}  // namespace warpmate
