// The streaming side of a back end: units in, results out, in any order.
#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>

#include "backend/batch.hpp"

namespace warpmate {

/// One unit of a batch or, for a back end that needs whole games, all units of one of its games.
/// A task that is dropped, as when its device fails, goes back to wait for another device.
struct Task {
  struct Claim;
  struct PutBack {
    void operator()(Claim* claim) const noexcept;
  };

  const Batch* batch;
  std::span<const WorkUnit> units;
  const Batch::Game* game;          // null if the batch names none
  std::span<SearchResult> results;  // of the whole batch; only its own requests' may be touched
  std::unique_ptr<Claim, PutBack> claim;

  [[nodiscard]] std::size_t first_request() const { return units.front().first_request; }
  [[nodiscard]] std::size_t end_request() const {
    return units.back().first_request + units.back().request_count;
  }
};

/// Any number of threads may call any member at once.
class TaskSource {
 public:
  TaskSource() = default;
  TaskSource(const TaskSource&) = delete;
  TaskSource& operator=(const TaskSource&) = delete;
  virtual ~TaskSource() = default;

  /// The most urgent of the tasks that are waiting, if any is.
  virtual std::optional<Task> take() = 0;
  /// Until it is worth calling `take` (true), or no task will ever come. More tasks may follow from
  /// those that the caller holds, so it must hold none. Throws Cancelled after a stop.
  virtual bool wait(const std::stop_token& stop) = 0;
  /// Hands back a task with its results filled in.
  virtual void finish(Task task) = 0;
  /// Gives up the task's game, and only that.
  virtual void fail(Task task, std::exception_ptr cause) = 0;

  /// Waits for a task. Empty when none will ever come.
  std::optional<Task> next(const std::stop_token& stop) {
    do {
      if (std::optional<Task> task = take()) return task;
    } while (wait(stop));
    return std::nullopt;
  }
};

}  // namespace warpmate
