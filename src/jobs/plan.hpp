// What all jobs on games and positions share: reading, selecting, writing and resuming.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "jobs/outputs.hpp"
#include "jobs/resumption.hpp"
#include "pipeline/observer.hpp"
#include "pipeline/reader.hpp"
#include "pipeline/runner.hpp"
#include "store/part.hpp"

namespace warpmate {

/// What the jobs differ in.
struct Plan {
  Content content = Content::Games;
  SearchStage* search = nullptr;
  /// For each entry that is wanted.
  std::function<void(Entry&)> finish;
  bool reports_diagnostics = true;
  std::optional<ResumeOptions> resume{};
  std::optional<Shard> shard{};
  /// Once this gives a cause, reading ends, and what is written is set aside.
  std::function<std::string()> failure = [] { return ""; };
};

Totals run_plan(const Inputs& inputs, const Plan& plan, Outputs& outputs, int threads,
                Observer& observer, const std::stop_token& stop);

}  // namespace warpmate
