#include <algorithm>

#include "jobs/files.hpp"
#include "jobs/jobs.hpp"
#include "pipeline/searching.hpp"

namespace warpmate {
namespace {

void score_positions(Entries entries, Backend& backend) {
  std::vector<Position> positions;
  for (const Entry* const entry : entries) positions.push_back(entry->game.end);
  const std::vector<Score> scores = backend.evaluate(positions);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    entries[i]->evaluation.eval = Eval::from_score(scores[i], positions[i].side_to_move());
  }
}

void note_results(Entries entries, std::span<const SearchResult> results) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const SearchResult& result = results[i];
    const Move* const line = result.line.moves.data();
    entries[i]->evaluation = {Eval::from_score(result.score, entries[i]->game.end.side_to_move()),
                              {line, line + result.line.length},
                              result.depth,
                              result.nodes};
  }
}

/// Each position is a unit of its own, so that its result does not depend on its neighbours.
std::unique_ptr<SearchPlan> plan_searches(Entries entries, std::uint32_t nodes) {
  Batch batch;
  for (const Entry* const entry : entries) {
    const SearchJob job{.position = entry->game.end, .nodes = nodes};
    batch.add_unit({&job, 1});
  }
  return plan_of(std::move(batch),
                 [entries](std::span<const SearchResult> found) { note_results(entries, found); });
}

std::unique_ptr<SearchStage> make_stage(BackendSupply supply, std::uint32_t nodes) {
  if (nodes == 0) return make_batching_stage(std::move(supply), score_positions);
  // Short searches share a plan, which would otherwise cost more than they do.
  constexpr std::uint32_t kLeastNodesAPlan = 10'000;
  return make_streaming_stage(
      std::move(supply),
      {.nodes = nodes,
       .entries_a_plan = std::max(kLeastNodesAPlan / nodes, 1U),
       .plan = [nodes](Entries entries) { return plan_searches(entries, nodes); }});
}

}  // namespace

Totals run_job(const EvaluateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop) {
  const std::unique_ptr<SearchStage> search =
      make_stage(supply_of(devices, *job.network.network, job.nodes, false, observer), job.nodes);
  const auto finish = [&](Entry& entry) {
    if (job.jsonl ? !entry.game.record.is_first_part : !entry.is_valid()) return;
    entry.output = (job.jsonl ? evaluation_json : evaluation_line)(entry.game, entry.evaluation);
    entry.output += '\n';
  };
  const Plan plan{.content = Content::Positions, .search = search.get(), .finish = finish};
  const Inputs inputs = check_files(job.inputs, Content::Positions, {}, MainOutput::Lines);
  Outputs outputs({});
  return run_plan(inputs, plan, outputs, devices.threads(), observer, stop);
}

}  // namespace warpmate
