#include "puzzles.hpp"

#include <utility>

#include "reasons/tactics.hpp"
#include "single_search.hpp"

namespace warpmate {
namespace {

// For the solver: what counts as a win, and the most that any other move may keep.
constexpr Score kWon = 350;
constexpr Score kNotWon = 50;
constexpr std::size_t kMostPlies = 10;

}  // namespace

PuzzleFinder::PuzzleFinder(const ScoredGame& scored, std::uint32_t nodes)
    : scored_(scored), nodes_(nodes) {
  for (std::size_t ply = 0; ply + 1 < scored.size(); ++ply) {
    const bool turns =
        scored.judgement_at(ply) >= Judgement::Mistake && -scored[ply].score < kWon / 2;
    if (turns && scored[ply + 1].score >= kWon - kNotWon)
      candidates_.push_back({ply, {scored[ply].played}});
  }
}

void PuzzleFinder::ask(Batch& batch) {
  for (Candidate& candidate : candidates_) {
    if (candidate.step == Step::Done) continue;
    const RootMoves moves = candidate.step == Step::FindBest ? RootMoves::All : RootMoves::AllBut;
    candidate.job = add_single_search(
        batch, scored_,
        {candidate.ply, candidate.moves, moves, candidate.best.line.moves[0], nodes_});
  }
}

void PuzzleFinder::receive(std::span<const SearchResult> results) {
  for (Candidate& candidate : candidates_) {
    if (candidate.step == Step::Done) continue;
    nodes_spent_ += results[candidate.job].nodes;
    advance(candidate, results[candidate.job]);
  }
}

void PuzzleFinder::advance(Candidate& candidate, const SearchResult& result) {
  const bool is_first = candidate.moves.size() == 1;
  if (std::exchange(candidate.step, Step::Done) == Step::FindBest) {
    candidate.best = result;
    if (is_first) candidate.first = result;
    // At the end of a solution, any mate will do.
    if (result.score == mate_in(1) && !is_first)
      return candidate.moves.push_back(result.line.moves[0]);
    if (result.score >= kWon && result.line.length > 0) candidate.step = Step::FindSecond;
    return;
  }
  if (result.line.length == 0 ? is_first : result.score > kNotWon) return;
  const Line& line = candidate.best.line;
  candidate.moves.insert(candidate.moves.end(), line.moves.begin(),
                         line.moves.begin() + lesser(line.length, 2));
  if (line.length > 1 && candidate.moves.size() < kMostPlies) candidate.step = Step::FindBest;
}

void PuzzleFinder::add_to(GameNotes& notes) const {
  notes.nodes += nodes_spent_;
  for (const Candidate& candidate : candidates_) {
    std::vector<Move> moves = candidate.moves;
    moves.resize(moves.size() - moves.size() % 2);
    if (moves.empty()) continue;
    const Position& before = scored_[candidate.ply].position;
    const Variation solution(before, moves.front(), std::span(moves).subspan(1));
    const Motif motif = motif_of(solution.ends_in_mate()
                                     ? solution
                                     : Variation(before, moves.front(), moves_of(candidate.first)));
    notes.puzzles.push_back({candidate.ply, std::move(moves), motif, candidate.first.score});
  }
}

}  // namespace warpmate
