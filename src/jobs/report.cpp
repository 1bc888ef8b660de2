#include "jobs/jobs.hpp"
#include "jobs/pass/eval_notices.hpp"
#include "jobs/pass/files.hpp"

namespace warpmate {

Totals run_job(const ReportJob& job, int threads, Observer& observer, const std::stop_token& stop) {
  if (!job.outputs.paths[PuzzlesStream].empty()) {
    throw std::invalid_argument(
        "--puzzles needs a search; try `warpmate annotate --keep-evals --no-pgn`");
  }
  const Inputs inputs = check_files(job.inputs, Content::Games, job.outputs, MainOutput::Lines);
  Outputs outputs(job.outputs);
  const auto finish = [&](Entry& entry) {
    if (!entry.is_valid()) return;
    outputs.add_rows(entry,
                     includes(outputs.needs(), part::kEvals) ? read_evals(entry.game) : Evals());
  };
  return run_pass(inputs, {.steps = {eval_notices(observer), {.finish = finish}}}, outputs, threads,
                  observer, stop);
}

}  // namespace warpmate
