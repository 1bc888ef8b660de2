#include "jobs/jobs.hpp"

namespace warpmate {

Totals run_job(const ReportJob& job, int threads, Observer& observer, const std::stop_token& stop) {
  Outputs outputs(job.outputs);
  const auto finish = [&](Entry& entry) {
    if (entry.is_valid()) outputs.add_rows(entry, entry.game);
  };
  return run_plan(job.inputs, {.finish = finish}, outputs, threads, observer, stop);
}

}  // namespace warpmate
