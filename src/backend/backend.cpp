#include "backend/backend.hpp"

#include <algorithm>

#include "backend/scheduler.hpp"

namespace warpmate {

std::vector<SearchResult> Backend::search(const Batch& batch, const std::stop_token& stop) {
  std::vector<SearchResult> results;
  if (batch.requests().empty()) return results;
  const auto keep = [&](std::span<const SearchResult> found) {
    results.assign(found.begin(), found.end());
  };
  Scheduler scheduler;
  scheduler.add({batch.requests().size(), [&] { return plan_of(batch, keep); }});
  scheduler.run(*this, nullptr, std::max(batch.requests().front().nodes, 1U), stop);
  return results;
}

}  // namespace warpmate
