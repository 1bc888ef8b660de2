// Runs work units, one after another, in slices of a limited number of nodes.
#pragma once

#include <cstdint>

#include "engine/search.hpp"

namespace warpmate {

/// A batch as a device sees it.
struct BatchView {
  const SearchRequest* requests;
  const WorkUnit* units;
  const Key* history;
  SearchResult* results;
  const Hint* hints = nullptr;
};

/// Where a team is in its unit. All zero when it has none.
struct UnitProgress {
  std::uint32_t request;
  std::uint32_t end_request;
  int hash_bits;
};

/// A team's memory, which is all that passes from one slice to the next.
struct Workspace {
  UnitProgress& progress;
  SearchState& state;
  HashEntry* hash;  // room for the table of any unit that it may take
};

/// The search's result so far, in centipawns. The search itself works in the network's units.
WM_HD SearchResult scaled_result(const Networks& networks, const SearchState& state) {
  SearchResult result = state.result;
  result.unscaled_score = result.score;
  result.score = networks.scale().apply(result.score, state.request.position);
  result.earlier_score = networks.scale().apply(result.earlier_score, state.request.position);
  return result;
}

/// Goes on with the unit that `space.progress` names, or begins it, until it is done (true) or
/// `allowance` nodes are spent, and deducts what it spent. One lane calls `report(request, result)`
/// after each request.
template <Team T, typename Board = CoreBoard<T>, typename LargeCode, typename Report>
WM_HD bool search_unit(const T& team, const Networks& networks, LargeCode large_code,
                       const SearchRequest* const& requests, const Key* const& history,
                       const Hints& hints, const Workspace& space, bool begins,
                       std::uint32_t& allowance, Report report) {
  Search<T, LargeCode, Board> search(team, networks, large_code, space.state);
  const HashTable table(space.hash, space.progress.hash_bits);
  search.use_table(table);
  if (begins) search.forget();
  if (begins) table.insert(team, hints);
  for (bool begins_request = begins; space.progress.request != space.progress.end_request;
       begins_request = true) {
    if (begins_request) search.start(requests[space.progress.request], history);
    if (!search.resume(allowance)) return false;
    team.sync();
    if (team.lane() == 0) report(space.progress.request++, scaled_result(networks, space.state));
    team.sync();
  }
  return true;
}

/// Searches for `allowance` nodes, or until `queue` is empty and the last unit done (true).
/// `queue.take()` gives the next unit or null, and one lane calls `queue.request_finished()` after
/// each request.
template <Team T, typename LargeCode, typename Queue>
WM_HD bool work(const T& team, const Networks& networks, LargeCode large_code,
                const BatchView& batch, Queue& queue, const Workspace& space,
                std::uint32_t allowance) {
  const auto report = [&](std::uint32_t request, const SearchResult& result) {
    batch.results[request] = result;
    queue.request_finished();
  };
  while (true) {
    const bool begins = space.progress.request == space.progress.end_request;
    Hints hints{};
    if (begins) {
      const WorkUnit* unit = queue.take();
      if (unit == nullptr) return true;
      hints = {batch.hints + unit->first_hint, unit->hint_count};
      publish(team, space.progress,
              UnitProgress{unit->first_request, unit->first_request + unit->request_count,
                           unit->hash_bits});
    }
    if (!search_unit(team, networks, large_code, batch.requests, batch.history, hints, space,
                     begins, allowance, report))
      return false;
  }
}

}  // namespace warpmate
