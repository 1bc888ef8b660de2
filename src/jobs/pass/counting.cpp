#include "jobs/pass/counting.hpp"

#include "store/totals.hpp"

namespace warpmate {
namespace {

void add_unselected(Totals& totals, Fit fit, std::uint64_t games) {
  totals.unselected += games;
  if (fit == Fit::TagUnreadable) totals.unselected_unreadable += games;
  if (fit == Fit::Unplayable) totals.unselected_unplayable += games;
}

void add_diagnostics(Totals& totals, const CheckedGame& game) {
  for (const pgn::Diagnostic& diagnostic : game.diagnostics.all()) {
    if (severity_of(diagnostic.code) == pgn::Severity::Warning) ++totals.warnings;
    ++totals.codes[static_cast<std::size_t>(diagnostic.code)];
  }
}

}  // namespace

void add_to_totals(Totals& totals, const PassedOver& games) {
  for (std::size_t fit = 0; fit < games.size(); ++fit)
    add_unselected(totals, static_cast<Fit>(fit), games[fit]);
}

void add_to_totals(Totals& totals, const Entry& entry) {
  const CheckedGame& game = entry.game;
  if (!game.record.is_first_part || entry.is_past_end) return;
  add_to_totals(totals, entry.passed_over);
  if (entry.is_wanted() || entry.is_reported_though_left_out()) add_diagnostics(totals, game);
  if (game.status == GameStatus::Unselected) return add_unselected(totals, game.fit, 1);
  if (entry.is_repeat()) {
    ++totals.repeats;
    return;
  }
  ++totals.games;
  if (game.is_position) ++totals.position_lines;
  if (game.status == GameStatus::Invalid) ++totals.invalid;
  if (game.status == GameStatus::Skipped) ++totals.skipped;
  if (entry.is_valid()) totals.plies += game.moves.size();
  totals.positions += entry.positions;
  const Tally& tally = entry.tally;
  totals.kept_evals += tally.kept_evals;
  totals.nodes += tally.nodes;
  for (std::size_t i = 0; i < tally.judgements.size(); ++i)
    totals.judgements[i] += tally.judgements[i];
  if (tally.outcome) ++totals.outcomes[static_cast<std::size_t>(*tally.outcome)];
  if (tally.has_evals) ++totals.rated_games;
  if (tally.is_solved) ++(*tally.is_solved ? totals.solved : totals.unsolved);
  if (tally.has_marks_of_others) ++totals.marked_by_others;
  if (tally.student.games > 0) stored::add(totals, {.student = tally.student});
  totals.puzzles += entry.rows.puzzles.size();
}

}  // namespace warpmate
