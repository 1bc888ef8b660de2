#include "marks.hpp"

#include <algorithm>

#include "eval_book.hpp"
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

std::vector<Mark> marks_of(const ScoredGame& scored, const AnalysisSettings& settings) {
  std::vector<Mark> marks;
  for (std::size_t ply = 0; ply + 1 < scored.size(); ++ply) {
    const Ply& known = scored[ply];
    const Judgement judgement = scored.judgement_at(ply);
    const bool is_theory =
        settings.uses_book && embedded_book().is_theory(known.position, known.played, judgement);
    marks.push_back(mark_of(judgement, scored.eval_at(ply), scored.eval_at(ply + 1),
                            known.position.side_to_move(), is_theory));
  }
  return marks;
}

}  // namespace

Marker::Marker(const ScoredGame& scored, const AnalysisSettings& settings)
    : marks_(marks_of(scored, settings)),
      reasons_(scored, marks_, may_search(settings) ? marking_nodes(settings) : 0) {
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
  for (std::size_t ply = 0; ply < marks_.size(); ++ply) notes.moves[ply].facts.mark = marks_[ply];
  reasons_.add_to(notes);
  if (good_moves_) good_moves_->add_to(notes);
}

}  // namespace warpmate
