#include "store/totals.hpp"

#include "store/codes.hpp"

namespace warpmate::stored {
namespace {

template <typename Self, typename Visit>
void for_each_count(Self& totals, Visit visit) {
  visit("games", totals.games);
  visit("position_lines", totals.position_lines);
  visit("invalid", totals.invalid);
  visit("skipped", totals.skipped);
  visit("unselected", totals.unselected);
  visit("unselected_unreadable", totals.unselected_unreadable);
  visit("unselected_unplayable", totals.unselected_unplayable);
  visit("repeats", totals.repeats);
  visit("warnings", totals.warnings);
  visit("plies", totals.plies);
  visit("positions", totals.positions);
  visit("kept_evals", totals.kept_evals);
  visit("nodes", totals.nodes);
  visit("rated_games", totals.rated_games);
  visit("puzzles", totals.puzzles);
  visit("solved", totals.solved);
  visit("unsolved", totals.unsolved);
  visit("marked_by_others", totals.marked_by_others);
  visit("student_games", totals.student.games);
  visit("student_wins", totals.student.wins);
  visit("student_draws", totals.student.draws);
  visit("student_losses", totals.student.losses);
  visit("student_rated_games", totals.student.rated_games);
  visit("student_accuracy", totals.student.accuracy);
  visit("student_inaccuracies", totals.student.inaccuracies);
  visit("student_mistakes", totals.student.mistakes);
  visit("student_blunders", totals.student.blunders);
  visit("inaccuracy", totals.judgements[static_cast<std::size_t>(Judgement::Inaccuracy)]);
  visit("mistake", totals.judgements[static_cast<std::size_t>(Judgement::Mistake)]);
  visit("blunder", totals.judgements[static_cast<std::size_t>(Judgement::Blunder)]);
  for (const auto& [outcome, name] : kOutcomes)
    visit(name, totals.outcomes[static_cast<std::size_t>(outcome)]);
  // Diagnostics go by their published codes, which are never renamed.
  for (std::size_t i = 0; i < totals.codes.size(); ++i)
    visit(name_of(static_cast<pgn::Code>(i)), totals.codes[i]);
}

void add_counts(Totals& totals, const Counts& counts) {
  for_each_count(totals, [&](std::string_view key, std::uint64_t& count) {
    if (const auto found = counts.find(key); found != counts.end()) count += found->second;
  });
}

}  // namespace

Counts all_counts_of(const Totals& totals) {
  Counts counts;
  for_each_count(totals,
                 [&](std::string_view key, std::uint64_t count) { counts.emplace(key, count); });
  return counts;
}

Counts counts_of(const Totals& totals) {
  Counts counts = all_counts_of(totals);
  std::erase_if(counts, [](const auto& count) { return count.second == 0; });
  return counts;
}

Totals totals_of(const Counts& counts) {
  Totals totals;
  add_counts(totals, counts);
  return totals;
}

void add(Totals& totals, const Totals& more) { add_counts(totals, counts_of(more)); }

}  // namespace warpmate::stored
