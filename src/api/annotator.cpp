#include "warpmate/api/annotator.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "analysis/tablebases.hpp"
#include "api/game_state.hpp"
#include "jobs/jobs.hpp"
#include "jobs/network.hpp"
#include "report/annotated_pgn.hpp"

namespace warpmate {

struct Annotator::State {
  AnnotateJob job;
  std::unique_ptr<const Tablebases> tables;
  std::string tag;
  std::vector<std::unique_ptr<Backend>> backends;
};

Annotator::Annotator(const AnnotatorOptions& options) : state_(std::make_unique<State>()) {
  if (options.nodes < 1 || options.nodes > kMaxNodes)
    throw std::invalid_argument(fmt::format("nodes: expected 1 to {}", kMaxNodes));
  AnnotateJob& job = state_->job;
  job.effort = effort_with(options.nodes);
  job.settings.finds_puzzles = options.puzzles;
  job.settings.uses_book = options.book;
  state_->tables = open_tablebases(options.syzygy);
  job.settings.tablebases = state_->tables.get();
  job.keeps_evals = options.keep_evals;
  job.networks = load_networks(options.net, job.effort.uses_large_network);
  state_->tag = provenance(
      job.effort, {job.networks.id, "", job.keeps_evals, details_of(job, job.settings.tablebases)});
  state_->backends = DeviceChoice(options.device, options.threads)
                         .open(/*input_is_large=*/true, job.networks.view());
}
Annotator::Annotator(Annotator&& other) noexcept = default;
Annotator& Annotator::operator=(Annotator&& other) noexcept = default;
Annotator::~Annotator() = default;

void Annotator::annotate(std::span<Game> games, const std::stop_token& stop) const {
  const AnnotateJob& job = state_->job;
  std::vector<GameNotes> notes(games.size());
  Scheduler scheduler;
  for (std::size_t i = 0; i < games.size(); ++i) {
    if (!games[i].is_valid()) continue;
    const auto start = [&, i] {
      const CheckedGame& game = games[i].state_->entry->game;
      return plan_annotation(game, job.analysis(), job.keeps_evals, std::nullopt, notes[i]);
    };
    scheduler.add({games[i].moves().size() + 1, start});
  }
  scheduler.close();
  std::vector<Backend*> backends;
  backends.reserve(state_->backends.size());
  for (const std::unique_ptr<Backend>& backend : state_->backends)
    backends.push_back(backend.get());
  scheduler.run(backends, nullptr, job.effort.nodes, stop);

  for (std::size_t i = 0; i < games.size(); ++i) {
    if (!games[i].is_valid()) continue;
    Entry& entry = *games[i].state_->entry;
    entry.notes = std::move(notes[i]);
    entry.facts = facts_of(entry.notes);
    entry.is_annotated = true;
    add_notes(entry.game, entry.notes, state_->tag);
  }
}

std::vector<std::string> Annotator::devices() const {
  std::vector<std::string> names;
  names.reserve(state_->backends.size());
  for (const std::unique_ptr<Backend>& backend : state_->backends) names.push_back(backend->name());
  return names;
}

}  // namespace warpmate
