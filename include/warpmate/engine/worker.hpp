// Runs work units, one after another, in slices of a limited number of nodes.
#pragma once

#include <cstdint>

#include "warpmate/engine/search.hpp"

namespace warpmate {

/// A batch as a device sees it.
struct BatchView {
  const SearchJob* jobs;
  const WorkUnit* units;
  const Key* history;
  SearchResult* results;
};

/// Where a team is in its unit. All zero when it has none.
struct UnitProgress {
  std::uint32_t job;
  std::uint32_t end_job;
  int hash_bits;
};

/// A team's memory, which is all that passes from one slice to the next.
struct Workspace {
  UnitProgress& progress;
  SearchState& state;
  SearchStack& stack;
  HashEntry* hash;  // room for the largest table of the batch
};

/// Searches for `allowance` nodes, or until `queue` is empty and the last unit done (true).
/// `queue.take()` gives the next unit or null, and `queue.job_finished()` follows each job.
template <Team T, typename Queue>
WM_HD bool work(const T& team, const Network& network, const BatchView& batch, Queue& queue,
                const Workspace& space, std::uint32_t allowance) {
  Search search(team, network, space.state, space.stack);
  bool starts_job = false;
  while (true) {
    UnitProgress progress = space.progress;
    const bool starts_unit = progress.job == progress.end_job;
    if (starts_unit) {
      const WorkUnit* unit = queue.take();
      if (unit == nullptr) return true;
      progress = {unit->first_job, unit->first_job + unit->job_count, unit->hash_bits};
      publish(team, space.progress, progress);
    }
    search.use_table(HashTable(space.hash, progress.hash_bits));
    if (starts_unit) search.forget();
    if (starts_unit || starts_job) search.start(batch.jobs[progress.job], batch.history);
    if (!search.resume(allowance)) return false;

    team.sync();
    if (team.lane() == 0) batch.results[space.progress.job++] = space.state.result;
    team.sync();
    queue.job_finished();
    starts_job = true;
  }
}

}  // namespace warpmate
