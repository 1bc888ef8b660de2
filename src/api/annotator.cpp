#include "warpmate/api/annotator.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "api/game_state.hpp"
#include "jobs/annotation.hpp"
#include "jobs/network.hpp"
#include "pipeline/devices.hpp"

namespace warpmate {
namespace {

Annotation annotation_of(const AnnotatorOptions& options) {
  if (options.nodes < 1 || options.nodes > kMaxNodes)
    throw std::invalid_argument(fmt::format("nodes: expected 1 to {}", kMaxNodes));
  const Effort effort = effort_with(options.nodes);
  return {.effort = effort,
          .settings = {.finds_puzzles = options.puzzles, .uses_book = options.book},
          .networks = load_networks(options.net, effort.uses_large_network),
          .syzygy = options.syzygy,
          .keeps_evals = options.keep_evals,
          .engine = std::nullopt};
}

}  // namespace

struct Annotator::State {
  explicit State(const AnnotatorOptions& options)
      : annotation(annotation_of(options)),
        annotator(annotation, {}),
        backends(DeviceChoice(options.device, options.threads)
                     .open(/*input_is_large=*/true, annotation.networks.view())) {}

  Annotation annotation;
  GameAnnotator annotator;
  std::vector<std::unique_ptr<Backend>> backends;
};

Annotator::Annotator(const AnnotatorOptions& options) : state_(std::make_unique<State>(options)) {}
Annotator::Annotator(Annotator&& other) noexcept = default;
Annotator& Annotator::operator=(Annotator&& other) noexcept = default;
Annotator::~Annotator() = default;

void Annotator::annotate(std::span<Game> games, const std::stop_token& stop) const {
  const GameAnnotator& annotator = state_->annotator;
  std::vector<GameNotes> notes(games.size());
  Scheduler scheduler;
  for (std::size_t i = 0; i < games.size(); ++i) {
    if (!games[i].is_valid()) continue;
    scheduler.add({games[i].moves().size() + 1,
                   [&, i] { return annotator.plan(games[i].state_->entry->game, notes[i]); }});
  }
  scheduler.close();
  std::vector<Backend*> backends;
  backends.reserve(state_->backends.size());
  for (const std::unique_ptr<Backend>& backend : state_->backends)
    backends.push_back(backend.get());
  scheduler.run(backends, nullptr, annotator.settings().nodes, stop);

  for (std::size_t i = 0; i < games.size(); ++i) {
    if (games[i].is_valid()) games[i].state_->take(std::move(notes[i]), annotator.tag());
  }
}

std::vector<std::string> Annotator::devices() const {
  std::vector<std::string> names;
  names.reserve(state_->backends.size());
  for (const std::unique_ptr<Backend>& backend : state_->backends) names.push_back(backend->name());
  return names;
}

}  // namespace warpmate
