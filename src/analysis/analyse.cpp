#include "warpmate/analysis/analyse.hpp"

#include <algorithm>

#include "good_moves.hpp"
#include "planner.hpp"
#include "puzzles.hpp"

namespace warpmate {
namespace {

template <typename Asker>
void run_rounds(std::vector<Asker>& askers, Backend& backend, const std::stop_token& stop) {
  while (true) {
    Batch batch;
    for (Asker& asker : askers) asker.ask(batch);
    if (batch.jobs().empty()) return;
    const std::vector<SearchResult> results = backend.search(batch, stop);
    for (Asker& asker : askers) asker.receive(results);
  }
}

/// Lets one Asker for each game put its own questions, and add to that game's notes.
template <typename Asker>
void add_notes(std::span<const Planner> planners, std::uint32_t nodes, std::span<GameNotes> notes,
               Backend& backend, const std::stop_token& stop) {
  std::vector<Asker> askers;
  askers.reserve(planners.size());
  for (const Planner& planner : planners) askers.emplace_back(planner.scored(), nodes);
  run_rounds(askers, backend, stop);
  for (std::size_t i = 0; i < askers.size(); ++i) askers[i].add_to(notes[i]);
}

std::uint32_t puzzle_nodes(std::uint32_t nodes) {
  constexpr std::uint64_t kLeast = 50'000;
  return static_cast<std::uint32_t>(
      std::clamp<std::uint64_t>(std::uint64_t{10} * nodes, kLeast, kMaxNodes));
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
  // With fewer nodes than this, a "!" would mean nothing.
  constexpr std::uint32_t kLeastGoodMoveNodes = 1000;
  if (settings.adapts && settings.nodes >= kLeastGoodMoveNodes)
    add_notes<GoodMoveFinder>(planners, settings.nodes, notes, backend, stop);
  if (settings.finds_puzzles)
    add_notes<PuzzleFinder>(planners, puzzle_nodes(settings.nodes), notes, backend, stop);
  return notes;
}

}  // namespace warpmate
