#pragma once

#include <atomic>

namespace warpmate::testing {

/// Lets one thread wait until others have done something so many times.
class Counter {
 public:
  void add() {
    ++count_;
    count_.notify_all();
  }
  void await(int least) const {
    for (int seen = count_; seen < least; seen = count_) count_.wait(seen);
  }
  [[nodiscard]] int value() const { return count_; }

 private:
  std::atomic<int> count_ = 0;
};

}  // namespace warpmate::testing
