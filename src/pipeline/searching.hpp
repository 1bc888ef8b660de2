// What the jobs that search share.
#pragma once

#include "pipeline/observer.hpp"
#include "warpmate/backend/failover.hpp"
#include "warpmate/pipeline/devices.hpp"

namespace warpmate {

using Entries = std::span<Entry* const>;

/// `run` gets only the valid entries. The other arguments must outlive the stage.
inline SearchStage search_on(const DeviceChoice& devices, const Network& network,
                             std::uint32_t nodes, bool cross_checks, Observer& observer,
                             decltype(SearchStage::run) run) {
  const auto open = [&devices, &network, &observer, cross_checks](bool input_is_large) {
    const FailoverOptions options{
        [&observer](const std::string& sentence) { observer.on_notice(sentence); }, cross_checks};
    Backends backends = devices.open(input_is_large, network, options);
    for (const std::unique_ptr<Backend>& backend : backends) observer.on_backend(*backend);
    return backends;
  };
  auto run_valid = [run = std::move(run)](Entries entries, Backend& backend,
                                          const std::stop_token& stop) {
    std::vector<Entry*> valid(entries.begin(), entries.end());
    std::erase_if(valid, [](const Entry* entry) { return !entry->is_valid(); });
    if (!valid.empty()) run(valid, backend, stop);
  };
  return {nodes, devices.large_input(nodes), open, std::move(run_valid)};
}

}  // namespace warpmate
