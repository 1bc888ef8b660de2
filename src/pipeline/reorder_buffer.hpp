// The entries between reading and writing. The runner guards it with one mutex.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "pipeline/entry.hpp"

namespace warpmate {

/// Weight is counted in positions, and every entry weighs at least one.
std::size_t weight_of(const Entry& entry);
std::size_t bytes_of(const Entry& entry);

/// Entries pass it twice in order, each time as soon as they and all before them have reached a
/// `Entry::Stage`: to be admitted, and to be written.
class ReorderBuffer {
 public:
  /// Bounds both the weight and, for heavily commented games, the bytes held.
  void widen_to(std::size_t weight);
  [[nodiscard]] bool is_full() const { return weight_ >= weight_limit_ || bytes_ >= byte_limit_; }
  [[nodiscard]] bool is_empty() const { return entries_.empty(); }

  Entry& add(std::unique_ptr<Entry> entry);
  /// Calls `admit` for the prepared entries that are next in order, and returns them.
  std::vector<Entry*> admit_prepared(const std::function<void(Entry&)>& admit);
  [[nodiscard]] bool is_all_admitted() const { return admitted_ == entries_.size(); }

  [[nodiscard]] bool can_write() const {
    return !entries_.empty() && entries_.front()->stage == Entry::Stage::Finished;
  }
  /// The finished entries at the front.
  std::vector<std::unique_ptr<Entry>> take_finished();

 private:
  std::deque<std::unique_ptr<Entry>> entries_;
  std::size_t admitted_ = 0;  // how many, from the front
  std::size_t weight_ = 0;    // of those
  std::size_t bytes_ = 0;
  std::size_t weight_limit_ = 0;
  std::size_t byte_limit_ = 0;
};

}  // namespace warpmate
