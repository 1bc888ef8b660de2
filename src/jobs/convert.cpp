#include "jobs/files.hpp"
#include "jobs/jobs.hpp"
#include "pgn/writer.hpp"
#include "report/annotated_pgn.hpp"

namespace warpmate {

Totals run_job(const ConvertJob& job, int threads, Observer& observer,
               const std::stop_token& stop) {
  const auto finish = [&](Entry& entry) {
    if (entry.is_valid()) return write_converted(entry.output, entry.game, job.notation);
    pgn::write_unchanged(entry.output, entry.game.record);
  };
  const OutputPaths paths{{job.output}, {}};
  const Inputs inputs = check_files(job.inputs, Content::Games, paths, MainOutput::Games);
  Outputs outputs(paths);
  return run_plan(inputs, {.finish = finish}, outputs, threads, observer, stop);
}

}  // namespace warpmate
