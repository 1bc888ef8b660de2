#include "perft/run.hpp"

#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <numeric>
#include <thread>

#include "backend/cross_check.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate {
namespace {

class PerftRun {
 public:
  explicit PerftRun(const PerftWork& work)
      : work_(work), sums_(work.sums), is_done_(work.pieces.size()), unfinished_(is_done_.size()) {
    sizes_.reserve(unfinished_);
    for (const PerftPiece& piece : work.pieces) sizes_.push_back(estimate_nodes(piece));
    total_size_ = std::reduce(sizes_.begin(), sizes_.end());
  }

  /// Until no piece is left to take. A failure stops the other threads too.
  void serve(PerftCounter& counter) {
    try {
      while (serve_once(counter)) throw_if_stopped(stopper_.get_token());
    } catch (const Cancelled&) {
      stop();
    } catch (const Disagreement&) {
      fail(std::current_exception());
    } catch (const std::runtime_error& error) {
      fail(std::make_exception_ptr(CounterFailure(error.what(), counter)));
    } catch (...) {
      fail(std::current_exception());
    }
  }

  void stop() { stopper_.request_stop(); }

  /// Waits a little. True when all is counted or the run has stopped.
  bool has_ended() {
    std::unique_lock lock(mutex_);
    return finished_.wait_for(lock, stopper_.get_token(), std::chrono::milliseconds(200), [&] {
      return unfinished_ == 0;
    }) || stopper_.stop_requested();
  }

  double share() {
    const std::scoped_lock lock(mutex_);
    return done_size_ / total_size_;
  }

  PerftWork rest() {
    const std::scoped_lock lock(mutex_);
    PerftWork rest{work_.width, sums_, {}};
    for (std::size_t i = 0; i < is_done_.size(); ++i) {
      if (!is_done_[i]) rest.pieces.push_back(work_.pieces[i]);
    }
    return rest;
  }

  /// Once all threads have ended.
  [[nodiscard]] std::exception_ptr failure() const { return failure_; }

 private:
  void fail(const std::exception_ptr& failure) {
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = failure;
    stop();
  }

  bool serve_once(PerftCounter& counter) {
    const std::vector<PerftPiece>& pieces = work_.pieces;
    std::unique_lock lock(mutex_);
    const std::size_t first = next_;
    if (first == pieces.size()) return false;
    const double wanted = counter.capacity().nodes;
    std::vector<Position> positions;
    double size = 0;
    for (; next_ < pieces.size() && pieces[next_].depth == pieces[first].depth && size < wanted;
         ++next_) {
      positions.push_back(pieces[next_].position);
      size += sizes_[next_];
    }
    lock.unlock();
    const std::vector<Count> counts =
        counter.count(positions, pieces[first].depth, stopper_.get_token());
    lock.lock();
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const PerftPiece& piece = pieces[first + i / work_.width];
      Count& sum = sums_[piece.task * work_.width + i % work_.width];
      sum = add_counts(sum, multiply_counts(piece.paths, counts[i]));
    }
    for (std::size_t i = 0; i < positions.size(); ++i) is_done_[first + i] = true;
    done_size_ += size;
    unfinished_ -= positions.size();
    if (unfinished_ == 0) finished_.notify_one();
    return true;
  }

  const PerftWork& work_;
  std::vector<double> sizes_;
  double total_size_;
  std::stop_source stopper_;
  std::mutex mutex_;  // for all below
  std::condition_variable_any finished_;
  std::vector<Count> sums_;
  std::vector<bool> is_done_;
  std::size_t unfinished_;
  std::size_t next_ = 0;
  double done_size_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

std::vector<Count> count_pieces(const PerftWork& work,
                                std::span<const std::unique_ptr<PerftCounter>> counters,
                                const PerftCallbacks& callbacks, const std::stop_token& stop) {
  PerftRun run(work);
  const std::stop_callback relay(stop, [&] { run.stop(); });
  {
    std::vector<std::jthread> threads;
    for (const std::unique_ptr<PerftCounter>& counter : counters) {
      for (int i = 0; i < counter->capacity().callers; ++i) {
        threads.emplace_back([&](const std::stop_token& closing) {
          const std::stop_callback on_closing(closing, [&] { run.stop(); });
          run.serve(*counter);
        });
      }
    }
    while (!run.has_ended()) {
      if (callbacks.on_progress(run.share())) callbacks.on_checkpoint(run.rest());
    }
  }
  PerftWork rest = run.rest();
  if (rest.pieces.empty()) return std::move(rest.sums);
  callbacks.on_checkpoint(rest);
  if (!run.failure()) throw Cancelled();
  try {
    std::rethrow_exception(run.failure());
  } catch (CounterFailure& failure) {
    failure.rest = std::make_shared<PerftWork>(std::move(rest));
    throw;
  }
}

}  // namespace warpmate
