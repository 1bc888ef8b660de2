#include "analysis/puzzles/puzzles.hpp"

#include <algorithm>
#include <utility>

#include "analysis/budget.hpp"
#include "analysis/confirming.hpp"
#include "analysis/reasons/tactics.hpp"

namespace warpmate {
namespace {

/// Of the deep search of one position.
std::uint32_t puzzle_nodes(const AnalysisSettings& settings) {
  constexpr std::uint64_t kLeast = 50'000;
  constexpr std::uint64_t kMeanBudgets = 10;
  return as_budget(std::max(kMeanBudgets * settings.nodes, kLeast));
}

/// Whether the move from `ply` may set a puzzle.
bool sets_puzzle(const ScoredGame& scored, std::size_t ply, std::optional<Color> student) {
  const Ply& faced = scored[ply + 1];
  if (!student) {
    return scored.judgement_at(ply) >= Judgement::Mistake &&
           may_have_only_win(-scored[ply].score, faced.score);
  }
  return faced.position.side_to_move() == student && !scored[ply].played.is_null() &&
         confirmed_judgement(scored, ply + 1) >= Judgement::Mistake &&
         may_have_better_move(faced.score, -scored[ply + 2].score);
}

bool accepts(const Puzzle& puzzle, Move move) {
  return move == puzzle.moves[1] || std::ranges::count(puzzle.alternatives, move) > 0;
}

/// A chance that is missed for several moves makes one puzzle.
bool repeats(const Puzzle& puzzle, std::span<const Puzzle> earlier) {
  return std::ranges::any_of(earlier, [&](const Puzzle& other) {
    return (puzzle.ply - other.ply) % 2 == 0 && other.moves[1] == puzzle.moves[1];
  });
}

}  // namespace

PuzzleFinder::PuzzleFinder(const ScoredGame& scored, const AnalysisSettings& settings,
                           std::optional<Color> student)
    : scored_(scored), student_(student) {
  const PuzzleKind kind = student ? PuzzleKind::BetterMove : PuzzleKind::OnlyWin;
  for (std::size_t ply = 0; ply + 1 < scored.size(); ++ply) {
    if (!sets_puzzle(scored, ply, student)) continue;
    const Ply& faced = scored[ply + 1];
    searches_.emplace_back(
        Puzzle{ply, {scored[ply].played}, Motif::None, 0},
        PuzzleTurn{kind, faced.position, faced.score},
        SolutionSearch::Verdict{faced.played, faced.recommendation().line.moves[0]},
        puzzle_nodes(settings), settings.tablebases);
  }
}

void PuzzleFinder::ask(Batch& batch) {
  for (SolutionSearch& search : searches_) search.ask(batch);
}

void PuzzleFinder::receive(std::span<const SearchResult> results) {
  for (SolutionSearch& search : searches_) search.receive(results);
}

void PuzzleFinder::add_to(GameNotes& notes) const {
  for (const SolutionSearch& search : searches_) {
    notes.nodes += search.nodes_spent();
    std::optional<Puzzle> puzzle = search.puzzle();
    if (!puzzle || repeats(*puzzle, notes.puzzles)) continue;
    const bool mates = is_win(puzzle->score);
    if (student_) {
      const MoveFacts& facts = notes.moves[puzzle->ply + 1].facts;
      if (!is_error(facts.mark) || !accepts(*puzzle, facts.best)) continue;
      if (facts.is_missed) puzzle->motif = facts.motif;
    }
    if (mates || !student_) {
      const std::span<const Move> moves = puzzle->moves;
      puzzle->motif = motif_of(Variation(scored_[puzzle->ply].position, moves.front(),
                                         mates ? moves.subspan(1) : moves_of(search.best_play())));
    }
    notes.puzzles.push_back(std::move(*puzzle));
  }
}

}  // namespace warpmate
