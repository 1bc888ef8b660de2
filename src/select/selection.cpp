#include "select/selection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/facts/evals.hpp"
#include "game/facts/outcome.hpp"
#include "select/board_search.hpp"
#include "select/sample.hpp"

namespace warpmate {
namespace {

/// Each form that `read_evals` knows has one of these, and neither a move nor a clock has.
bool may_have_evals(std::string_view movetext) {
  return movetext.find('v') != std::string_view::npos ||
         movetext.find('/') != std::string_view::npos;
}

/// The text between the tags and the result, also of a game that could not be parsed.
std::string_view movetext_of(const CheckedGame& game) {
  const std::string_view text = game.record.text;
  const pgn::Game& written = game.written;
  return {written.tags.empty() ? text.begin() : written.tags.back().value.end(),
          written.termination.empty() ? text.end() : written.termination.begin()};
}

bool has_evals(const CheckedGame& game) {
  return std::ranges::any_of(read_evals(game), [](const auto& eval) { return eval.has_value(); }) ||
         !find_ambiguous_eval(game).empty();
}

/// Whether the main line has any of what the texts describe.
template <typename Sought>
auto has_any(const std::vector<std::string>& texts) {
  return [all = std::vector<Sought>(texts.begin(), texts.end())](const CheckedGame& game) {
    return std::ranges::any_of(
        all, [&](const Sought& one) { return one.occurs_in({game.start, game.moves, game.end}); });
  };
}

auto has_outcome(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (std::ranges::count(kOutcomeNames, name) == 0)
      refuse_value("--outcome", name, fmt::format("one of {}", fmt::join(kOutcomeNames, ", ")));
  }
  return [names](const CheckedGame& game) {
    return std::ranges::count(names, name_of(outcome_of(game))) > 0;
  };
}

}  // namespace

Selection::Selection(const Criteria& criteria, const Aliases* aliases)
    : tag_tests_(tests_of_tags(criteria, aliases)),
      needs_evals_(criteria.needs_evals),
      needs_valid_(criteria.leaves_out_unplayable()),
      has_rejects_(criteria.has_rejects),
      is_inverted_(criteria.is_inverted) {
  if (!criteria.sample.empty()) add_sample(criteria);
  add_tests_of_moves(criteria);
}

void Selection::add_sample(const Criteria& criteria) {
  const Sample sample(read_fraction(criteria.sample), criteria.seed);
  const TagTest by_tags = [sample](const pgn::Game& game) {
    return passes_if(sample.holds_by_tags(game).value_or(true));
  };
  // First, because it is quick and most often rules out most.
  tag_tests_.insert(tag_tests_.begin(), {by_tags});
  is_in_sample_ = [sample](const CheckedGame& game) {
    const std::optional<bool> holds = sample.holds_by_tags(game.written);
    return holds ? *holds : sample.holds_by_moves(game);
  };
}

void Selection::add_tests_of_moves(const Criteria& criteria) {
  const std::int64_t least = criteria.min_plies;
  const std::int64_t most = criteria.max_plies;
  if (most < least) refuse_value("--max-plies", std::to_string(most), "at least --min-plies");
  if (least > 0 || most < Criteria::kAny) {
    move_tests_.emplace_back([=](const CheckedGame& game) {
      return std::ssize(game.moves) >= least && std::ssize(game.moves) <= most;
    });
  }
  if (!criteria.outcomes.empty()) move_tests_.emplace_back(has_outcome(criteria.outcomes));
  if (!criteria.materials.empty()) move_tests_.emplace_back(has_any<Material>(criteria.materials));
  if (!criteria.patterns.empty()) move_tests_.emplace_back(has_any<Pattern>(criteria.patterns));
  if (!criteria.positions.empty()) move_tests_.emplace_back(has_any<Diagram>(criteria.positions));
  if (criteria.needs_evals) move_tests_.emplace_back(has_evals);
}

Fit Selection::fit_of_tags(const pgn::Game& game) const {
  Fit worst = Fit::Passes;
  for (const std::vector<TagTest>& tests : tag_tests_) {
    Fit best = Fit::Fails;
    for (auto test = tests.begin(); test != tests.end() && best != Fit::Passes; ++test)
      best = std::min(best, (*test)(game));
    if (best == Fit::Fails) return best;
    worst = std::max(worst, best);
  }
  return worst;
}

Fit Selection::fit_of_moves(const CheckedGame& game) const {
  if (is_in_sample_ && !is_in_sample_(game)) return Fit::Fails;
  if (needs_evals_ && !may_have_evals(movetext_of(game))) return Fit::Fails;
  if (game.status != GameStatus::Ok)
    return needs_valid_ || !move_tests_.empty() ? Fit::Unplayable : Fit::Passes;
  return passes_if(
      std::ranges::all_of(move_tests_, [&](const GameTest& test) { return test(game); }));
}

Fit Selection::inverted_fit(const CheckedGame& game) const {
  if (game.fit == Fit::Passes) return Fit::Fails;
  return has_rejects_ && game.status != GameStatus::Ok ? Fit::Unplayable : Fit::Passes;
}

Fit Selection::fit_of_text(const pgn::PlainGame& game) const {
  if (is_inverted_) return Fit::Passes;
  const Fit fit = fit_of_tags(game.header);
  return fit == Fit::Passes && needs_evals_ ? passes_if(may_have_evals(game.movetext)) : fit;
}

}  // namespace warpmate
