// One pass through a job's inputs: its intake, then its steps, then the delivery to its outputs.
#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "jobs/pass/intake.hpp"
#include "jobs/pass/outputs.hpp"
#include "jobs/pass/resumption.hpp"
#include "jobs/pass/step.hpp"
#include "pipeline/runner.hpp"

namespace warpmate {

/// What the jobs differ in.
struct Pass {
  IntakeRules intake{};
  SearchStage* search = nullptr;
  std::vector<Step> steps{};
  /// With this, it keeps checkpoints if all its outputs are files.
  std::optional<ResumeOptions> resume{};
  /// Whether the wanted games' diagnostics are its output, so that the observer need not hear them.
  bool writes_diagnostics = false;
};

Totals run_pass(const Inputs& inputs, const Pass& pass, Outputs& outputs, int threads,
                Observer& observer, const std::stop_token& stop);
/// For a pass before the job's own. It has no outputs, and reports only its progress.
void run_first_pass(const Inputs& inputs, const Pass& pass, int threads, Observer& observer,
                    const std::stop_token& stop);

}  // namespace warpmate
