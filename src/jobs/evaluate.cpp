#include "jobs/jobs.hpp"
#include "pipeline/searching.hpp"

namespace warpmate {
namespace {

void score_positions(Entries entries, Backend& backend) {
  std::vector<Position> positions;
  for (const Entry* const entry : entries) positions.push_back(entry->game.start);
  const std::vector<Score> scores = backend.evaluate(positions);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    entries[i]->evaluation.eval = Eval::from_score(scores[i], positions[i].side_to_move());
  }
}

/// Each position is a unit of its own, so that its result does not depend on its neighbours.
void search_positions(Entries entries, std::uint32_t nodes, Backend& backend,
                      const std::stop_token& stop) {
  Batch batch;
  for (const Entry* const entry : entries) {
    const SearchJob job{.position = entry->game.start, .nodes = nodes};
    batch.add_unit({&job, 1});
  }
  const std::vector<SearchResult> results = backend.search(batch, stop);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const SearchResult& result = results[i];
    const Move* const line = result.line.moves.data();
    entries[i]->evaluation = {Eval::from_score(result.score, entries[i]->game.start.side_to_move()),
                              {line, line + result.line.length},
                              result.depth,
                              result.nodes};
  }
}

}  // namespace

Totals run_job(const EvaluateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop) {
  const auto search = [&](Entries entries, Backend& backend, const std::stop_token& token) {
    if (job.nodes == 0) return score_positions(entries, backend);
    search_positions(entries, job.nodes, backend, token);
  };
  const auto finish = [&](Entry& entry) {
    if (job.jsonl ? !entry.game.record.is_first_part : !entry.is_valid()) return;
    entry.output = (job.jsonl ? evaluation_json : evaluation_line)(entry.game, entry.evaluation);
    entry.output += '\n';
  };
  const Plan plan{
      .content = Content::Positions,
      .search = search_on(devices, *job.network.network, job.nodes, false, observer, search),
      .finish = finish};
  Outputs outputs({});
  return run_plan(job.inputs, plan, outputs, devices.threads(), observer, stop);
}

}  // namespace warpmate
