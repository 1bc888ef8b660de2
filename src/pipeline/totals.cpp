#include "pipeline/totals.hpp"

namespace warpmate {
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
  visit("nodes", totals.nodes);
  visit("rated_games", totals.rated_games);
  visit("puzzles", totals.puzzles);
  for (std::size_t i = 1; i < totals.judgements.size(); ++i)
    visit(name_of(static_cast<Judgement>(i)), totals.judgements[i]);
  for (std::size_t i = 0; i < totals.codes.size(); ++i)
    visit(name_of(static_cast<pgn::Code>(i)), totals.codes[i]);
  for (std::size_t i = 0; i < totals.outcomes.size(); ++i)
    visit(kOutcomeNames[i], totals.outcomes[i]);
}

}  // namespace

void Totals::add(const Entry& entry) {
  const CheckedGame& game = entry.game;
  if (!game.record.is_first_part || entry.is_past_end) return;
  if (!entry.is_wanted()) {
    ++(entry.is_repeat ? repeats : unselected);
    if (game.fit == Fit::TagUnreadable) ++unselected_unreadable;
    if (game.fit == Fit::Unplayable) ++unselected_unplayable;
    return;
  }
  ++games;
  if (game.is_position) ++position_lines;
  if (game.status == GameStatus::Invalid) ++invalid;
  if (game.status == GameStatus::Skipped) ++skipped;
  if (entry.is_valid()) plies += game.moves.size();
  for (const pgn::Diagnostic& diagnostic : game.diagnostics.all()) {
    if (severity_of(diagnostic.code) == pgn::Severity::Warning) ++warnings;
    ++codes[static_cast<std::size_t>(diagnostic.code)];
  }
  positions += entry.positions;
  nodes += entry.notes.nodes + entry.evaluation.nodes;
  for (const MoveNote& note : entry.notes.moves)
    ++judgements[static_cast<std::size_t>(note.judgement)];
  if (entry.outcome) ++outcomes[static_cast<std::size_t>(*entry.outcome)];
  if (entry.is_annotated) ++rated_games;
  puzzles += entry.facts.puzzles.size();
}

Totals::Named Totals::named() const {
  Named counts;
  for_each_count(*this, [&](std::string_view name, std::uint64_t count) {
    if (count > 0) counts.emplace(name, count);
  });
  return counts;
}

void Totals::add(const Named& counts) {
  for_each_count(*this, [&](std::string_view name, std::uint64_t& count) {
    if (const auto found = counts.find(std::string(name)); found != counts.end())
      count += found->second;
  });
}

}  // namespace warpmate
