// The stages that take items to back ends.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <vector>

#include "backend/scheduler.hpp"
#include "pipeline/runner.hpp"

namespace warpmate {

using Backends = std::vector<std::unique_ptr<Backend>>;

/// Back ends that are opened once the size of the input is known.
struct BackendSupply {
  std::function<Backends(bool input_is_large)> open;
  /// See `SearchStage::large_input`.
  std::size_t large_input = 0;
};

/// Both functions run on the back ends' threads.
struct Searching {
  /// The usual budget of a search.
  std::uint32_t nodes = 1;
  /// Up to so many consecutive items share a plan.
  std::size_t items_a_plan = 1;
  Backend* verifier = nullptr;
  /// Null leaves them as they are.
  std::function<std::unique_ptr<SearchPlan>(Items)> plan;
  /// When a back end gives them up. Throwing ends the job.
  std::function<void(Items, const std::exception_ptr&)> give_up =
      [](Items /*items*/, const std::exception_ptr& cause) { std::rethrow_exception(cause); };
};

/// Streams the items' plans through all the back ends at once.
std::unique_ptr<SearchStage> make_streaming_stage(BackendSupply supply, Searching searching);

/// For static scores, which need no plan: `score` gets batches of items, on as many threads as
/// the back ends ask for.
std::unique_ptr<SearchStage> make_batching_stage(BackendSupply supply,
                                                 std::function<void(Items, Backend&)> score);

}  // namespace warpmate
