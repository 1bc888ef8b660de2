// Each way of calling a back end, in terms of the other.
#include "warpmate/backend/backend.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "backend/scheduler.hpp"
#include "backend/threads.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate {
namespace {

/// Searches `first` and the tasks that wait behind it, up to about `jobs` jobs.
void search_together(Backend& backend, Task first, TaskSource& source, std::size_t jobs,
                     const std::stop_token& stop) {
  std::vector<Task> tasks;
  Batch batch;
  for (std::optional<Task> task = std::move(first); task; task = source.take()) {
    if (task->game != nullptr) batch.add_game(task->game->start, task->game->moves);
    batch.add_units_of(*task->batch, task->units);
    tasks.push_back(std::move(*task));
    if (batch.jobs().size() >= jobs) break;
  }
  const std::vector<SearchResult> results = backend.search(batch, stop);
  if (results.size() != batch.jobs().size())
    throw std::logic_error(backend.name() + " did not give one result for each job");
  auto next = results.begin();
  for (Task& task : tasks) {
    for (std::size_t job = task.first_job(); job < task.end_job(); ++job)
      task.results[job] = *next++;
    source.finish(std::move(task));
  }
}

}  // namespace

void Backend::serve(TaskSource& tasks, std::uint32_t nodes, const std::stop_token& stop) {
  const Capacity wanted = capacity(nodes);
  run_on_threads(std::max(wanted.callers, 1), stop,
                 [&](std::size_t /*caller*/, const std::stop_token& token) {
                   while (std::optional<Task> task = tasks.next(token)) {
                     throw_if_stopped(token);
                     search_together(*this, std::move(*task), tasks, wanted.positions, token);
                   }
                 });
}

std::vector<SearchResult> StreamingBackend::search(const Batch& batch,
                                                   const std::stop_token& stop) {
  std::vector<SearchResult> results;
  if (batch.jobs().empty()) return results;
  const auto keep = [&](std::span<const SearchResult> found) {
    results.assign(found.begin(), found.end());
  };
  Scheduler scheduler;
  scheduler.add({batch.jobs().size(), [&] { return plan_of(batch, keep); }});
  scheduler.run(*this, nullptr, std::max(batch.jobs().front().nodes, 1U), stop);
  return results;
}

}  // namespace warpmate
