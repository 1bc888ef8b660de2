// A back end of which another repeats a sample.
#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include "backend/threads.hpp"
#include "warpmate/backend/failover.hpp"
#include "warpmate/base/cancelled.hpp"
#include "warpmate/notation/fen.hpp"

namespace warpmate {
namespace {

/// Passes tasks through, and holds back a sample of the finished ones.
class Sampler final : public TaskSource {
 public:
  Sampler(TaskSource& source, std::size_t every) : source_(source), every_(every) {}

  std::optional<Task> take() override { return source_.take(); }
  bool wait(const std::stop_token& stop) override { return source_.wait(stop); }
  void fail(Task task, std::exception_ptr cause) override { source_.fail(std::move(task), cause); }
  void finish(Task task) override {
    if (finished_++ % every_ != 0) return source_.finish(std::move(task));
    const std::scoped_lock lock(mutex_);
    sample_.push_back(std::move(task));
    changed_.notify_one();
  }

  void close() {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
    changed_.notify_all();
  }

  /// Waits for one. Empty once it is closed.
  std::optional<Task> next_sampled(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, stop, [&] { return !sample_.empty() || is_closed_; });
    throw_if_stopped(stop);
    if (sample_.empty()) return std::nullopt;
    Task task = std::move(sample_.front());
    sample_.pop_front();
    return task;
  }

 private:
  TaskSource& source_;
  std::size_t every_;
  std::atomic<std::size_t> finished_ = 0;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Task> sample_;
  bool is_closed_ = false;
};

class CrossChecked final : public StreamingBackend {
 public:
  CrossChecked(std::unique_ptr<Backend> tested, std::unique_ptr<Backend> reference,
               std::size_t every)
      : tested_(std::move(tested)), reference_(std::move(reference)), every_(every) {
    count_jobs_of(*tested_);
  }

  [[nodiscard]] std::string name() const override { return tested_->name() + ", cross-checked"; }
  [[nodiscard]] Capacity capacity(std::uint32_t nodes) const override {
    return tested_->capacity(nodes);
  }
  [[nodiscard]] bool needs_whole_games() const override { return tested_->needs_whole_games(); }
  std::vector<Score> evaluate(std::span<const Position> positions) override {
    return tested_->evaluate(positions);
  }

  /// The checks have threads of their own, so that the device does not wait for them.
  void serve(TaskSource& tasks, std::uint32_t nodes, const std::stop_token& stop) override {
    Sampler sampler(tasks, every_);
    const int checkers = std::max(reference_->capacity(nodes).callers, 1);
    run_on_threads(1 + checkers, stop, [&](std::size_t thread, const std::stop_token& token) {
      if (thread == 0) {
        tested_->serve(sampler, nodes, token);
        return sampler.close();
      }
      while (std::optional<Task> task = sampler.next_sampled(token)) {
        check(*task, token);
        tasks.finish(std::move(*task));
      }
    });
  }

 private:
  void check(const Task& task, const std::stop_token& stop) {
    std::size_t job = task.first_job();
    for (const SearchResult& expected : reference_->search(task.batch->only(task.units), stop)) {
      if (task.results[job] != expected) {
        throw Disagreement(
            fmt::format("{} differs from the CPU in {}. Run `warpmate selftest`, and do not trust "
                        "what this device has written",
                        tested_->name(), to_fen(task.batch->jobs()[job].position)));
      }
      ++job;
    }
  }

  std::unique_ptr<Backend> tested_, reference_;
  std::size_t every_;
};

}  // namespace

std::unique_ptr<Backend> make_cross_checked(std::unique_ptr<Backend> tested,
                                            std::unique_ptr<Backend> reference, std::size_t every) {
  return std::make_unique<CrossChecked>(std::move(tested), std::move(reference), every);
}

}  // namespace warpmate
