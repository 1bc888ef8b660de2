#include "analysis/analyse.hpp"

#include "game_analysis.hpp"

namespace warpmate {

std::vector<GameNotes> analyse(std::span<const MainLine> games, const AnalysisSettings& settings,
                               Backend& backend, const std::stop_token& stop) {
  std::vector<GameNotes> notes(games.size());
  Scheduler scheduler;
  for (std::size_t i = 0; i < games.size(); ++i) {
    scheduler.add({games[i].moves.size() + 1,
                   [&, i] { return plan_analysis(games[i], settings, notes[i]); }});
  }
  scheduler.run(backend, settings.verifier, settings.nodes, stop);
  return notes;
}

}  // namespace warpmate
