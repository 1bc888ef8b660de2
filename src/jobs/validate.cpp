#include "game/facts/outcome.hpp"
#include "jobs/jobs.hpp"
#include "jobs/pass/files.hpp"
#include "report/tables/rows.hpp"

namespace warpmate {

Totals run_job(const ValidateJob& job, int threads, Observer& observer,
               const std::stop_token& stop) {
  const auto finish = [&](Entry& entry) {
    if (entry.is_valid() && !entry.game.is_position) entry.tally.outcome = outcome_of(entry.game);
    if (job.jsonl) {
      if (entry.game.record.is_first_part) entry.output() = validation_json(entry.game) + '\n';
      return;
    }
    for (const pgn::Diagnostic& diagnostic : entry.game.diagnostics.all()) {
      if (job.errors_only && severity_of(diagnostic.code) != pgn::Severity::Error) continue;
      entry.output().append(diagnostic_line(entry.game, diagnostic)) += '\n';
    }
  };
  const Inputs inputs = check_files(job.inputs, Content::Either, job.outputs, MainOutput::Lines);
  Outputs outputs(job.outputs);
  const Pass pass{
      .intake = {Content::Either}, .steps = {{.finish = finish}}, .writes_diagnostics = true};
  return run_pass(inputs, pass, outputs, threads, observer, stop);
}

}  // namespace warpmate
