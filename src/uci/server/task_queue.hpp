// Runs searches one after another on a thread, so that the UCI server never stops reading.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace warpmate::uci {

/// Every task runs, even one that was stopped before its turn: each `go` is owed a `bestmove`.
class TaskQueue {
 public:
  using Task = std::function<void(const std::stop_token&)>;

  TaskQueue() = default;
  TaskQueue(const TaskQueue&) = delete;
  TaskQueue& operator=(const TaskQueue&) = delete;
  ~TaskQueue() { stop_all(); }

  void add(Task task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back({std::move(task), {}});
    changed_.notify_all();
  }

  /// Runs a short task at once if no other is before it.
  void run_in_turn(const std::function<void()>& task) {
    if (is_empty()) return task();
    add([task](const std::stop_token& /*stop*/) { task(); });
  }

  void stop_last() {
    const std::scoped_lock lock(mutex_);
    if (!tasks_.empty()) tasks_.back().stopper.request_stop();
  }

  /// Also waits for them.
  void stop_all() {
    {
      const std::scoped_lock lock(mutex_);
      for (const Entry& entry : tasks_) entry.stopper.request_stop();
    }
    wait();
  }

  void wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return tasks_.empty(); });
  }

 private:
  struct Entry {
    Task task;
    std::stop_source stopper;
  };

  bool is_empty() {
    const std::scoped_lock lock(mutex_);
    return tasks_.empty();
  }

  void serve(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, closing, [&] { return !tasks_.empty(); })) {
      const Entry& entry = tasks_.front();
      lock.unlock();
      entry.task(entry.stopper.get_token());
      lock.lock();
      tasks_.pop_front();
      changed_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Entry> tasks_;  // the first is running
  std::jthread thread_{[this](const std::stop_token& closing) { serve(closing); }};
};

}  // namespace warpmate::uci
