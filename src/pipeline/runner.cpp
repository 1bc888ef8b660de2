#include "pipeline/runner.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "pipeline/reorder_buffer.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate {
namespace {

using Clock = std::chrono::steady_clock;
using Lock = std::unique_lock<std::mutex>;

// A slice for the pool is about a millisecond of work.
constexpr std::size_t kReadSliceBytes = 128 << 10;
constexpr std::size_t kFinishSliceWeight = 2048;
constexpr std::size_t kWindowWeightAThread = 16'384;
/// One share is in the back ends, one is read ahead, and one waits behind the slowest call.
constexpr std::size_t kWindowShares = 3;
constexpr auto kReportInterval = std::chrono::milliseconds(200);

/// A pool reads, prepares and finishes; callers feed the back ends; the calling thread writes.
class Runner {
 public:
  Runner(const Stages& stages, int threads) : stages_(stages), pool_size_(threads) {}
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner() { stop_.request_stop(); }

  void run(const std::stop_token& interrupt) {
    const std::stop_callback forward(interrupt, [this] { stop_.request_stop(); });
    buffer_.widen_to(pool_weight() + (stages_.search ? stages_.search->large_input : 0));
    for (int i = 0; i < pool_size_; ++i) spawn([this] { serve_pool(); });
    if (stages_.search) start_callers(*stages_.search);
    write_all();
    throw_if_stopped(interrupt);
  }

 private:
  [[nodiscard]] std::size_t pool_weight() const { return kWindowWeightAThread * (pool_size_ + 1); }
  [[nodiscard]] bool is_all_read() const { return ended_ && buffer_.is_all_prepared(); }
  [[nodiscard]] bool is_reading_blocked() const {
    return buffer_.is_full() && !reading_ && buffer_.is_all_prepared();
  }

  template <typename Work>
  void spawn(Work work) {
    threads_.emplace_back([this, work] {
      try {
        work();
      } catch (...) {
        if (const Lock lock(mutex_); !failure_) failure_ = std::current_exception();
        stop_.request_stop();
      }
    });
  }

  /// Needs the lock.
  void throw_if_failed() const {
    if (failure_) std::rethrow_exception(failure_);
    throw_if_stopped(stop_.get_token());
  }

  template <typename Condition>
  void wait(std::condition_variable_any& signal, Lock& lock, Condition condition) {
    signal.wait(lock, stop_.get_token(), condition);
    throw_if_failed();
  }

  // The pool.

  void serve_pool() {
    for (Lock lock(mutex_);;) {
      wait(for_pool_, lock,
           [&] { return !unfinished_.empty() || (!reading_ && !ended_ && !buffer_.is_full()); });
      if (unfinished_.empty()) {
        prepare(read(lock), lock);
      } else {
        finish_next(lock);
      }
    }
  }

  EntrySlice read(Lock& lock) {
    reading_ = true;
    lock.unlock();
    std::vector<std::unique_ptr<Entry>> entries;
    const std::stop_token stop = stop_.get_token();
    std::size_t bytes = 0;
    while (bytes < kReadSliceBytes) {
      std::unique_ptr<Entry> entry = stages_.read(stop);
      if (!entry) break;
      bytes += bytes_of(*entries.emplace_back(std::move(entry)));
    }
    lock.lock();
    reading_ = false;
    ended_ = bytes < kReadSliceBytes;
    for_pool_.notify_one();
    return buffer_.add(std::move(entries));
  }

  void prepare(const EntrySlice& slice, Lock& lock) {
    lock.unlock();
    for (Entry* const entry : slice.entries) stages_.prepare(*entry);
    lock.lock();
    buffer_.mark_prepared(slice, [&](Entry& entry) {
      stages_.admit(entry);
      prepared_positions_ += entry.positions;
      prepared_share_ = std::max(prepared_share_, entry.share_read);
    });
    if (!stages_.search) queue_for_finishing(buffer_.take_ready(buffer_.ready_weight()));
    for_callers_.notify_all();
    if (is_all_read()) for_writer_.notify_one();
  }

  void queue_for_finishing(const EntrySlice& slice) {
    std::size_t weight = kFinishSliceWeight;
    for (std::size_t i = 0; i < slice.entries.size(); ++i) {
      if (weight >= kFinishSliceWeight) {
        unfinished_.push_back({slice.first + i, {}});
        for_pool_.notify_one();
        weight = 0;
      }
      unfinished_.back().entries.push_back(slice.entries[i]);
      weight += weight_of(*slice.entries[i]);
    }
  }

  void finish_next(Lock& lock) {
    const EntrySlice slice = std::move(unfinished_.front());
    unfinished_.pop_front();
    lock.unlock();
    for (Entry* const entry : slice.entries) stages_.finish(*entry);
    lock.lock();
    buffer_.mark_finished(slice);
    if (buffer_.can_write()) for_writer_.notify_one();
  }

  // The callers.

  void start_callers(const SearchStage& search) {
    Lock lock(mutex_);
    wait(for_callers_, lock, [&] {
      return buffer_.ready_weight() >= search.large_input || is_all_read() || is_reading_blocked();
    });
    const bool is_large = buffer_.ready_weight() >= search.large_input || !is_all_read();
    lock.unlock();
    backends_ = search.open(is_large);
    lock.lock();
    std::size_t in_flight = 0;
    for (const std::unique_ptr<Backend>& backend : backends_) {
      const Capacity appetite = backend->appetite(search.nodes);
      in_flight += appetite.callers * appetite.positions;
      for (int i = 0; i < appetite.callers; ++i) {
        hungry_.insert(appetite.positions);
        spawn([this, &backend, appetite] { feed(*backend, appetite.positions); });
      }
    }
    buffer_.widen_to(pool_weight() + kWindowShares * in_flight);
    for_pool_.notify_all();
  }

  /// The largest appetite is served first, or the CPU's small calls would keep a GPU's batch from
  /// ever filling. A smaller batch goes only when waiting cannot make it larger.
  [[nodiscard]] bool may_take(std::size_t appetite) const {
    if (buffer_.ready_weight() == 0 || appetite < *hungry_.rbegin()) return false;
    return buffer_.ready_weight() >= appetite || is_all_read() ||
           (is_reading_blocked() && !buffer_.has_taken_entries());
  }

  void feed(Backend& backend, std::size_t appetite) {
    for (Lock lock(mutex_);; hungry_.insert(appetite)) {
      wait(for_callers_, lock, [&] { return may_take(appetite); });
      hungry_.erase(hungry_.find(appetite));
      const EntrySlice slice = buffer_.take_ready(std::max<std::size_t>(appetite, 1));
      if (!hungry_.empty() && *hungry_.rbegin() < appetite) for_callers_.notify_all();
      lock.unlock();
      stages_.search->run(slice.entries, backend, stop_.get_token());
      lock.lock();
      queue_for_finishing(slice);
      // A back end that has failed passes its work on, in batches that may not suit the others.
      if (backend.appetite(stages_.search->nodes).callers == 0) return for_callers_.notify_all();
    }
  }

  // The writer.

  void write_all() {
    Clock::time_point next_report = Clock::now() + kReportInterval;
    const auto is_done = [&] { return ended_ && buffer_.is_empty(); };
    for (Lock lock(mutex_); !is_done();) {
      for_writer_.wait_until(lock, stop_.get_token(), next_report,
                             [&] { return buffer_.can_write() || is_done(); });
      throw_if_failed();
      const bool was_full = buffer_.is_full();
      std::vector<std::unique_ptr<Entry>> entries = buffer_.take_finished();
      if (was_full) for_pool_.notify_one();
      if (was_full && !buffer_.has_taken_entries()) for_callers_.notify_all();
      const Progress progress = count_written(entries);
      lock.unlock();
      for (const std::unique_ptr<Entry>& entry : entries) stages_.write(*entry);
      entries.clear();
      if (Clock::now() >= next_report) {
        stages_.report(progress);
        next_report = Clock::now() + kReportInterval;
      }
      lock.lock();
    }
  }

  Progress count_written(const std::vector<std::unique_ptr<Entry>>& entries) {
    written_.entries += entries.size();
    for (const std::unique_ptr<Entry>& entry : entries) written_.positions += entry->positions;
    std::uint64_t jobs = 0;
    for (const std::unique_ptr<Backend>& backend : backends_) jobs += backend->jobs_finished();
    // A call may take seconds, so the jobs finished since the last write count too.
    if (!entries.empty()) jobs_at_last_write_ = jobs;
    Progress progress = written_;
    progress.positions =
        std::min(written_.positions + jobs - jobs_at_last_write_, prepared_positions_);
    if (prepared_share_ && prepared_positions_ > 0) {
      progress.share = *prepared_share_ * static_cast<double>(progress.positions) /
                       static_cast<double>(prepared_positions_);
    }
    return progress;
  }

  const Stages& stages_;
  int pool_size_;
  Backends backends_;
  std::stop_source stop_;

  std::mutex mutex_;
  std::condition_variable_any for_pool_, for_callers_, for_writer_;
  ReorderBuffer buffer_;
  std::deque<EntrySlice> unfinished_;
  std::multiset<std::size_t> hungry_;  // the appetites of the callers that wait
  bool reading_ = false;
  bool ended_ = false;
  std::exception_ptr failure_;

  std::uint64_t prepared_positions_ = 0;
  std::optional<double> prepared_share_;
  std::uint64_t jobs_at_last_write_ = 0;
  Progress written_;

  std::vector<std::jthread> threads_;  // last, so that they end before the rest is destroyed
};

}  // namespace

void run_stages(const Stages& stages, int threads, const std::stop_token& stop) {
  Runner(stages, threads).run(stop);
}

}  // namespace warpmate
