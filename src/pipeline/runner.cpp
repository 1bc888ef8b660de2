#include "pipeline/runner.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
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
constexpr std::size_t kBufferWeightAThread = 16'384;
constexpr auto kReportInterval = std::chrono::milliseconds(200);

/// One thread reads, a pool prepares and finishes, and the calling thread writes.
class Runner {
 public:
  Runner(const Stages<Item>& stages, int threads) : stages_(stages), pool_size_(threads) {}
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner() { stop_.request_stop(); }

  void run(const std::stop_token& interrupt) {
    const std::stop_callback forward(interrupt, [this] { stop_.request_stop(); });
    buffer_.widen_to(pool_weight() + (stages_.search ? stages_.search->large_input() : 0));
    spawn([this] { read_all(); });
    for (std::size_t i = 0; i < pool_size_; ++i) spawn([this] { serve_pool(); });
    if (stages_.search) start_search(*stages_.search);
    write_all();
    throw_if_stopped(interrupt);
  }

 private:
  [[nodiscard]] std::size_t pool_weight() const { return kBufferWeightAThread * (pool_size_ + 1); }
  [[nodiscard]] bool is_all_admitted() const { return ended_ && buffer_.is_all_admitted(); }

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

  // The reader.

  void read_all() {
    const std::stop_token stop = stop_.get_token();
    std::size_t bytes = 0;
    while (std::unique_ptr<Item> item = stages_.read(stop)) {
      bytes += item->bytes();
      Lock lock(mutex_);
      arriving_.push_back(&buffer_.add(std::move(item)));
      if (bytes < kReadSliceBytes) continue;
      bytes = 0;
      pass_on_arrivals();
      wait(for_reader_, lock,
           [&] { return !buffer_.is_full() && unprepared_.size() <= pool_size_; });
    }
    const Lock lock(mutex_);
    ended_ = true;
    pass_on_arrivals();
    note_admissions();
  }

  void pass_on_arrivals() {
    if (arriving_.empty()) return;
    unprepared_.push_back(std::exchange(arriving_, {}));
    for_pool_.notify_one();
  }

  // The pool.

  void serve_pool() {
    for (Lock lock(mutex_);;) {
      wait(for_pool_, lock, [&] { return !unfinished_.empty() || !unprepared_.empty(); });
      unfinished_.empty() ? prepare_next(lock) : finish_next(lock);
    }
  }

  void prepare_next(Lock& lock) {
    const std::vector<Item*> slice = std::move(unprepared_.front());
    unprepared_.pop_front();
    if (!buffer_.is_full()) for_reader_.notify_one();
    lock.unlock();
    for (Item* const item : slice) stages_.prepare(*item);
    lock.lock();
    for (Item* const item : slice) item->stage = Item::Stage::Prepared;

    std::vector<Item*> searched;
    for (Item* const item : buffer_.admit_prepared(stages_.admit)) {
      admitted_positions_ += item->positions;
      admitted_share_ = std::max(admitted_share_, item->share_read);
      if (stages_.search && item->positions > 0) {
        searched.push_back(item);
      } else {
        searched_positions_ += item->positions;
        unfinished_.push_back(item);
      }
    }
    if (!searched.empty()) stages_.search->add(searched);
    note_admissions();
  }

  void note_admissions() {
    if (stages_.search && is_all_admitted()) stages_.search->close();
    if (is_all_admitted() || is_opening_) for_writer_.notify_one();
  }

  void finish_next(Lock& lock) {
    // Without a search, small slices would cost more in waking the writer than in work.
    const std::size_t most = stages_.search ? kFinishSliceWeight : kBufferWeightAThread;
    std::vector<Item*> slice;
    for (std::size_t weight = 0; weight < most && !unfinished_.empty(); unfinished_.pop_front())
      weight += weight_of(*slice.emplace_back(unfinished_.front()));
    if (!unfinished_.empty() || !unprepared_.empty()) for_pool_.notify_one();
    lock.unlock();
    for (Item* const item : slice) stages_.finish(*item);
    lock.lock();
    for (Item* const item : slice) item->stage = Item::Stage::Finished;
    if (buffer_.can_write()) for_writer_.notify_one();
  }

  // The search.

  void start_search(SearchStage& search) {
    Lock lock(mutex_);
    is_opening_ = true;
    wait(for_writer_, lock, [&] {
      return admitted_positions_ >= search.large_input() || is_all_admitted() || buffer_.is_full();
    });
    is_opening_ = false;
    const bool is_large = admitted_positions_ >= search.large_input() || !is_all_admitted();
    lock.unlock();
    const std::size_t read_ahead = search.open(is_large);
    spawn([&] { search.run([this](Items items) { take_back(items); }, stop_.get_token()); });
    lock.lock();
    buffer_.widen_to(pool_weight() + read_ahead);
    for_reader_.notify_one();
  }

  void take_back(Items items) {
    const Lock lock(mutex_);
    for (Item* const item : items) {
      searched_positions_ += item->positions;
      unfinished_.push_back(item);
    }
    for_pool_.notify_one();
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
      std::vector<std::unique_ptr<Item>> items = buffer_.take_finished();
      if (was_full && !buffer_.is_full()) for_reader_.notify_one();
      progress_.entries += items.size();
      const bool reports = Clock::now() >= next_report;
      if (reports) update_progress();
      // The input may have stalled in the middle of a slice.
      if (reports) pass_on_arrivals();
      lock.unlock();
      for (const std::unique_ptr<Item>& item : items) stages_.write(*item);
      items.clear();
      if (reports) {
        stages_.report(progress_);
        next_report = Clock::now() + kReportInterval;
      }
      lock.lock();
    }
  }

  void update_progress() {
    // An item may take seconds, so until the next is done, each search counts as a position.
    const std::uint64_t searches = stages_.search ? stages_.search->searches_finished() : 0;
    if (std::exchange(positions_counted_, searched_positions_) != searched_positions_)
      searches_counted_ = searches;
    progress_.positions = std::clamp(searched_positions_ + searches - searches_counted_,
                                     progress_.positions, admitted_positions_);
    if (admitted_share_ && admitted_positions_ > 0) {
      progress_.share = *admitted_share_ * static_cast<double>(progress_.positions) /
                        static_cast<double>(admitted_positions_);
    }
  }

  const Stages<Item>& stages_;
  std::size_t pool_size_;
  std::stop_source stop_;

  std::mutex mutex_;
  std::condition_variable_any for_reader_, for_pool_, for_writer_;
  ReorderBuffer buffer_;
  std::vector<Item*> arriving_;  // the slice that is being read
  std::deque<std::vector<Item*>> unprepared_;
  std::deque<Item*> unfinished_;
  bool ended_ = false;
  bool is_opening_ = false;  // the writer waits to learn whether the input is large
  std::exception_ptr failure_;
  std::uint64_t admitted_positions_ = 0;
  std::uint64_t searched_positions_ = 0;
  std::optional<double> admitted_share_;

  // The writer's own.
  Progress progress_;
  std::uint64_t positions_counted_ = 0;
  std::uint64_t searches_counted_ = 0;

  std::vector<std::jthread> threads_;  // last, so that they end before the rest is destroyed
};

/// On one thread, each entry goes through all the stages while it is still in the cache.
void run_in_turn(const Stages<Item>& stages, const std::stop_token& stop) {
  constexpr std::uint64_t kEntriesAClockReading = 64;
  Progress progress;
  Clock::time_point next_report = Clock::now() + kReportInterval;
  while (const std::unique_ptr<Item> entry = stages.read(stop)) {
    throw_if_stopped(stop);
    stages.prepare(*entry);
    stages.admit(*entry);
    stages.finish(*entry);
    stages.write(*entry);
    progress.positions += entry->positions;
    progress.share = entry->share_read;
    if (++progress.entries % kEntriesAClockReading == 0 && Clock::now() >= next_report) {
      stages.report(progress);
      next_report = Clock::now() + kReportInterval;
    }
  }
  throw_if_stopped(stop);
}

}  // namespace

void run_item_stages(const Stages<Item>& stages, int threads, const std::stop_token& stop) {
  if (threads == 1 && !stages.search) return run_in_turn(stages, stop);
  Runner(stages, threads).run(stop);
}

}  // namespace warpmate
