#include "warpmate/analysis/analyse.hpp"

#include "planner.hpp"

namespace warpmate {
namespace {

void run_rounds(std::span<Planner> planners, Backend& backend, const std::stop_token& stop) {
  while (true) {
    Batch batch;
    for (Planner& planner : planners) planner.ask(batch);
    if (batch.jobs().empty()) return;
    const std::vector<SearchResult> results = backend.search(batch, stop);
    for (Planner& planner : planners) planner.receive(results);
  }
}

}  // namespace

std::vector<GameNotes> analyse(std::span<const MainLine> games, const AnalysisSettings& settings,
                               Backend& backend, const std::stop_token& stop) {
  std::vector<Planner> planners;
  planners.reserve(games.size());
  for (const MainLine& game : games) planners.emplace_back(game, settings);

  run_rounds(planners, backend, stop);
  if (settings.verifier != nullptr) {
    for (Planner& planner : planners) planner.begin_verifying();
    run_rounds(planners, *settings.verifier, stop);
  }

  std::vector<GameNotes> notes;
  notes.reserve(games.size());
  for (const Planner& planner : planners) notes.push_back(planner.notes());
  return notes;
}

}  // namespace warpmate
