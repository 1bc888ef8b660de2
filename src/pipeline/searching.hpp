// The stages that take entries to back ends.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <vector>

#include "backend/scheduler.hpp"
#include "pipeline/observer.hpp"
#include "warpmate/pipeline/devices.hpp"

namespace warpmate {

using Backends = std::vector<std::unique_ptr<Backend>>;

/// Back ends that are opened once the size of the input is known.
struct BackendSupply {
  std::function<Backends(bool input_is_large)> open;
  /// See `SearchStage::large_input`.
  std::size_t large_input = 0;
};

/// The chosen devices, standing in for each other. The arguments must outlive it.
BackendSupply supply_of(const DeviceChoice& devices, const Network& network, std::uint32_t nodes,
                        bool cross_checks, Observer& observer);

/// Both functions run on the back ends' threads.
struct Searching {
  /// The usual budget of a search.
  std::uint32_t nodes = 1;
  /// Up to so many consecutive entries share a plan.
  std::size_t entries_a_plan = 1;
  Backend* verifier = nullptr;
  /// Null leaves them as they are.
  std::function<std::unique_ptr<SearchPlan>(Entries)> plan;
  /// When a back end gives them up. Throwing ends the job.
  std::function<void(Entries, const std::exception_ptr&)> give_up =
      [](Entries /*entries*/, const std::exception_ptr& cause) { std::rethrow_exception(cause); };
};

/// Streams the entries' plans through all the back ends at once.
std::unique_ptr<SearchStage> make_streaming_stage(BackendSupply supply, Searching searching);

/// For static scores, which need no plan: `score` gets batches of entries, on as many threads as
/// the back ends ask for.
std::unique_ptr<SearchStage> make_batching_stage(BackendSupply supply,
                                                 std::function<void(Entries, Backend&)> score);

}  // namespace warpmate
