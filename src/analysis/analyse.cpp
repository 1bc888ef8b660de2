#include "warpmate/analysis/analyse.hpp"

#include "planner.hpp"

namespace warpmate {

std::vector<GameNotes> analyse(std::span<const MainLine> games, const AnalysisSettings& settings,
                               Backend& backend, const std::stop_token& stop) {
  std::vector<Planner> planners;
  planners.reserve(games.size());
  for (const MainLine& game : games) planners.emplace_back(game, settings);

  while (true) {
    Batch batch;
    for (Planner& planner : planners) planner.ask(batch);
    if (batch.jobs().empty()) break;
    const std::vector<SearchResult> results = backend.search(batch, stop);
    for (Planner& planner : planners) planner.receive(results);
  }

  std::vector<GameNotes> notes;
  notes.reserve(games.size());
  for (const Planner& planner : planners) notes.push_back(planner.notes());
  return notes;
}

}  // namespace warpmate
