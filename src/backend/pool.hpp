// A fixed number of costly things, which threads borrow and return.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <stop_token>
#include <utility>
#include <vector>

#include "warpmate/base/cancelled.hpp"

namespace warpmate {

template <typename T>
class Pool {
 public:
  explicit Pool(std::size_t size) : idle_(size) {}

  /// Waits for one to be free, and calls `use` with it. `make` gives it when it is first needed,
  /// and again after `use` has thrown, since that may have left it in the middle of something.
  template <typename Make, typename Use>
  void lend(const std::stop_token& stop, Make make, Use use) {
    Loan loan(*this, stop);
    std::unique_ptr<T> item = loan.item ? std::move(loan.item) : make();
    use(*item);
    loan.item = std::move(item);
  }

 private:
  struct Loan {
    Loan(Pool& owner, const std::stop_token& stop) : pool(owner) {
      std::unique_lock lock(pool.mutex_);
      if (!pool.returned_.wait(lock, stop, [&] { return !pool.idle_.empty(); })) throw Cancelled();
      item = std::move(pool.idle_.back());
      pool.idle_.pop_back();
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() {
      const std::scoped_lock lock(pool.mutex_);
      pool.idle_.push_back(std::move(item));
      pool.returned_.notify_one();
    }

    Pool& pool;
    std::unique_ptr<T> item;
  };

  std::mutex mutex_;
  std::condition_variable_any returned_;
  std::vector<std::unique_ptr<T>> idle_;
};

}  // namespace warpmate
