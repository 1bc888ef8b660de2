#include "jobs/counting.hpp"

namespace warpmate {

void add_to_totals(Totals& totals, const Entry& entry) {
  const CheckedGame& game = entry.game;
  if (!game.record.is_first_part || entry.is_past_end) return;
  if (!entry.is_wanted()) {
    ++(entry.is_repeat ? totals.repeats : totals.unselected);
    if (game.fit == Fit::TagUnreadable) ++totals.unselected_unreadable;
    if (game.fit == Fit::Unplayable) ++totals.unselected_unplayable;
    return;
  }
  ++totals.games;
  if (game.is_position) ++totals.position_lines;
  if (game.status == GameStatus::Invalid) ++totals.invalid;
  if (game.status == GameStatus::Skipped) ++totals.skipped;
  if (entry.is_valid()) totals.plies += game.moves.size();
  for (const pgn::Diagnostic& diagnostic : game.diagnostics.all()) {
    if (severity_of(diagnostic.code) == pgn::Severity::Warning) ++totals.warnings;
    ++totals.codes[static_cast<std::size_t>(diagnostic.code)];
  }
  totals.positions += entry.positions;
  totals.nodes += entry.notes.nodes + entry.evaluation.nodes;
  for (const MoveNote& note : entry.notes.moves)
    ++totals.judgements[static_cast<std::size_t>(note.judgement)];
  if (entry.outcome) ++totals.outcomes[static_cast<std::size_t>(*entry.outcome)];
  if (entry.is_annotated) ++totals.rated_games;
  totals.puzzles += entry.puzzle_lines.size();
}

}  // namespace warpmate
