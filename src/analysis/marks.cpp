#include "marks.hpp"

#include <algorithm>

#include "analysis/eval_book/eval_book.hpp"
#include "confirming.hpp"
#include "tuning.hpp"
#include "warpmate/analysis/judgement.hpp"

namespace warpmate {
namespace {

/// With fewer nodes than this a "!" would mean nothing, and a longer line no more than a short one.
constexpr std::uint32_t kLeastNodes = 1000;

bool may_search(const AnalysisSettings& settings) {
  return settings.adapts && settings.nodes >= kLeastNodes;
}

std::uint32_t marking_nodes(const AnalysisSettings& settings) {
  return std::max(std::min<std::uint32_t>(settings.nodes, tuning::kFullMarkingNodes),
                  settings.nodes / 2);
}

std::uint32_t reason_nodes(const ScoredGame& scored, const AnalysisSettings& settings) {
  if (!may_search(settings)) return 0;
  const bool is_short =
      settings.trusts_short_lines && scored.size() > 1 && scored[1].source == Source::Given;
  return is_short ? marking_nodes(settings) * tuning::kShortReasonShare / 100
                  : marking_nodes(settings);
}

Mark mark_for(Judgement judgement, const ScoredGame& scored, std::size_t ply, bool is_theory) {
  return mark_of(judgement, scored.eval_at(ply), scored.eval_at(ply + 1),
                 scored[ply].position.side_to_move(), is_theory);
}

std::vector<Mark> marks_of(const ScoredGame& scored, const AnalysisSettings& settings) {
  std::vector<Mark> marks;
  for (std::size_t ply = 0; ply + 1 < scored.size(); ++ply) {
    const Ply& known = scored[ply];
    const bool is_theory =
        settings.uses_book &&
        embedded_eval_book().is_theory(known.position, known.played, scored.judgement_at(ply));
    const Mark by_evals = mark_for(scored.judgement_at(ply), scored, ply, is_theory);
    const Mark confirmed = mark_for(confirmed_judgement(scored, ply), scored, ply, false);
    marks.push_back(no_harsher_than(no_harsher_than(by_evals, confirmed), known.earlier_mark));
  }
  return marks;
}

}  // namespace

Marker::Marker(const ScoredGame& scored, const AnalysisSettings& settings)
    : scored_(scored),
      marks_(marks_of(scored, settings)),
      reasons_(scored, marks_, reason_nodes(scored, settings)) {
  if (may_search(settings)) good_moves_.emplace(scored, marks_, marking_nodes(settings));
}

void Marker::ask(Batch& batch) {
  reasons_.ask(batch);
  if (good_moves_) good_moves_->ask(batch);
}

void Marker::receive(std::span<const SearchResult> results) {
  reasons_.receive(results);
  if (good_moves_) good_moves_->receive(results);
}

void Marker::add_to(GameNotes& notes) const {
  for (std::size_t ply = 0; ply < marks_.size(); ++ply) {
    MoveNote& note = notes.moves[ply];
    note.facts.mark = marks_[ply];
    note.is_mark_withheld =
        marks_[ply] == Mark::None && is_error(mark_for(note.judgement, scored_, ply, false));
  }
  reasons_.add_to(notes);
  if (good_moves_) good_moves_->add_to(notes);
}

}  // namespace warpmate
