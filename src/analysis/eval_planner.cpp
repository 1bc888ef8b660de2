#include "analysis/eval_planner.hpp"

#include <algorithm>

#include "analysis/budget.hpp"
#include "analysis/confirming.hpp"
#include "analysis/doubt.hpp"
#include "analysis/eval_book/eval_book.hpp"
#include "analysis/hints.hpp"
#include "analysis/syzygy/tablebases.hpp"
#include "analysis/tuning.hpp"

namespace warpmate {
namespace {

/// Positions from one stretch of this many plies share a hash table.
constexpr std::size_t kUnitPlies = 8;

}  // namespace

EvalPlanner::EvalPlanner(const MainLine& game, const AnalysisSettings& settings)
    : moves_(game.moves),
      has_given_evals_(!game.evals.empty()),
      settings_(settings),
      scored_(game, settings.adapts) {
  if (settings.uses_book && settings.adapts) take_from_book();
  scored_.settle();
}

/// The book knows nothing of the game, so it does not serve for a position that is repeated.
void EvalPlanner::take_from_book() {
  std::vector<Key> found;
  for (std::size_t ply = 0; ply < scored_.size(); ++ply) {
    const Position& position = scored_[ply].position;
    const std::optional<SearchResult> entry = embedded_eval_book().find(position);
    if (!entry || std::ranges::count(found, position.key()) > 0 ||
        std::uint64_t{entry->nodes} * 100 <
            std::uint64_t{settings_.nodes} * tuning::kLeastBookShare)
      continue;
    found.push_back(position.key());
    scored_.add_search(ply, *entry, Source::Book, tuning::kGivenLevel);
  }
}

Source EvalPlanner::source_at(std::size_t ply) const {
  const Tablebases* const tables = settings_.tablebases;
  return tables != nullptr && tables->covers(scored_[ply].position) ? Source::Tables : source_;
}

/// A given eval says what the best line is worth, so a short search that finds as much will do.
std::optional<int> EvalPlanner::level_to_explain(const Ply& known, const SearchResult& found,
                                                 int level) const {
  if (level == 0)
    return settings_.trusts_short_lines ? tuning::kShortGivenLevel : tuning::kGivenLevel;
  if (level >= tuning::kGivenLevel || reaches_given_eval(known, found)) return std::nullopt;
  return tuning::kGivenLevel;
}

std::optional<int> EvalPlanner::level_of_next_search(std::size_t ply) const {
  const Ply& known = scored_[ply];
  // The start position's eval is given, but it has a best move like any other.
  const bool lacks_first_move =
      ply == 0 && rounds_ == 0 && !has_given_evals_ && known.search.line.length == 0;
  if (known.source == Source::Nowhere || lacks_first_move) return 0;
  // A given eval stands, but the reason for an error needs its refutation.
  if (known.source == Source::Given && ply > 0 && scored_[ply - 1].source != Source::Nowhere &&
      scored_.judgement_at(ply - 1) != Judgement::None) {
    return level_to_explain(known, known.search, known.level);
  }
  if (known.source >= Source::Verifier) return std::nullopt;
  if (source_ == Source::Verifier) {
    const bool is_needed = is_suspect(scored_, ply) || (ply > 0 && is_suspect(scored_, ply - 1));
    return is_needed ? std::optional(0) : std::nullopt;
  }
  if (known.source == Source::Book || !settings_.adapts || rounds_ > tuning::kRounds ||
      confirming_rounds_ > 0)
    return std::nullopt;
  const int level = level_deserved(scored_, ply);
  return level >= known.level + tuning::kLeastStep ? std::optional(level) : std::nullopt;
}

std::vector<EvalPlanner::Question> EvalPlanner::confirming_questions() const {
  if (!confirms() || confirming_rounds_ == tuning::kConfirmingRounds) return {};
  std::int64_t left = -static_cast<std::int64_t>(nodes_);
  for (std::size_t ply = 0; ply < scored_.size(); ++ply)
    left += scored_[ply].source != Source::Given ? settings_.nodes : 0;
  const std::vector<int> levels = confirming_levels(
      scored_, left * tuning::kConfirmingShare / screen_share() / settings_.nodes);
  std::vector<Question> list;
  for (std::size_t ply = levels.size(); ply-- > 0;) {
    if (levels[ply] > 0) list.push_back({ply, Topic::Best, levels[ply]});
  }
  return list;
}

/// Each error needs a better move than the one played, which we may not have seen.
std::vector<EvalPlanner::Question> EvalPlanner::alternative_questions() const {
  std::vector<Question> list;
  for (std::size_t ply = scored_.size(); ply-- > 0;) {
    const Ply& known = scored_[ply];
    if ((!known.alternative && !known.recommends_played_move()) ||
        scored_.judgement_at(ply) == Judgement::None)
      continue;
    if (known.source == Source::Given) {
      const int last = known.alternative ? known.alternative_level : 0;
      if (const auto level = level_to_explain(known, known.recommendation(), last))
        list.push_back({ply, Topic::Alternative, *level});
    } else if (!known.alternative) {
      list.push_back({ply, Topic::Alternative, lesser(known.level, +tuning::kGivenLevel)});
    }
  }
  return list;
}

/// The position after the better move gets the same search as the one after the move played.
std::vector<EvalPlanner::Question> EvalPlanner::reply_questions() const {
  std::vector<Question> list;
  if (!confirms()) return list;
  for (std::size_t ply = scored_.size() - 1; ply-- > 0;) {
    const Ply& known = scored_[ply];
    // A mate is proven, and so is a draw by rule, which ends the line at once.
    const SearchResult& better = known.recommendation();
    if (known.source <= Source::Book && !known.reply && !known.recommends_played_move() &&
        better.line.length > 1 && !is_mate(better.score) &&
        scored_.judgement_at(ply) != Judgement::None)
      list.push_back({ply, Topic::Reply, scored_[ply + 1].level});
  }
  return list;
}

/// Last to first, so that each search finds the sequel of the game in its hash table.
std::vector<EvalPlanner::Question> EvalPlanner::questions() {
  std::vector<Question> list;
  for (std::size_t ply = scored_.size(); ply-- > 0;) {
    if (const auto level = level_of_next_search(ply)) list.push_back({ply, Topic::Best, *level});
  }
  if (!list.empty()) return list;
  list = confirming_questions();
  if (!list.empty()) {
    ++confirming_rounds_;
    return list;
  }
  list = alternative_questions();
  return list.empty() ? reply_questions() : list;
}

SearchRequest EvalPlanner::request_for(Question question, std::uint32_t history_begin) const {
  SearchRequest request{
      .position = scored_[question.ply].position,
      .nodes = source_ == Source::Verifier ? settings_.verifier_nodes : settings_.nodes,
      .history_begin = history_begin,
      .history_count = static_cast<std::uint32_t>(question.ply),
      .root_moves = question.topic == Topic::Alternative ? RootMoves::AllBut : RootMoves::All,
      .root_move = scored_[question.ply].played};
  if (settings_.adapts && source_ == Source::Search) {
    const std::uint64_t nodes =
        (std::uint64_t{request.nodes} << question.level) * screen_share() / 100;
    request.soft_nodes = as_budget(nodes);
    request.nodes = as_budget(
        std::max(std::min<std::uint64_t>(nodes, request.nodes) * tuning::kOverrun, 2 * nodes));
  }
  return request;
}

void EvalPlanner::ask(Batch& batch) {
  asked_ = questions();
  if (asked_.empty()) return;
  first_request_ = batch.requests().size();
  std::vector<Key> keys(asked_.front().ply + 1);
  for (std::size_t ply = 0; ply < keys.size(); ++ply) keys[ply] = scored_[ply].position.key();
  const std::uint32_t history_begin = batch.add_history(keys);
  if (asked_.front().topic == Topic::Reply) {
    for (const Question question : asked_) add_reply(question, history_begin, batch);
    return;
  }
  batch.add_game(scored_[0].position, moves_);

  std::vector<SearchRequest> unit;
  const auto end_unit = [&](std::size_t end) {
    batch.add_unit(unit, hints_for(scored_, asked_[end - 1].ply, asked_[end - unit.size()].ply));
    unit.clear();
  };
  for (std::size_t i = 0; i < asked_.size(); ++i) {
    const SearchRequest request = request_for(asked_[i], history_begin);
    if (i > 0 && (!are_neighbours(asked_[i].ply, asked_[i - 1].ply) ||
                  cost_of(unit) + cost_of({&request, 1}) > most_unit_cost()))
      end_unit(i);
    unit.push_back(request);
  }
  end_unit(asked_.size());
}

/// The better move leaves the game, so its position is in a game of its own.
void EvalPlanner::add_reply(Question question, std::uint32_t history_begin, Batch& batch) const {
  std::vector<Move> moves(moves_.begin(),
                          moves_.begin() + static_cast<std::ptrdiff_t>(question.ply));
  moves.push_back(scored_[question.ply].recommendation().line.moves[0]);
  SearchRequest request = request_for(question, history_begin);
  request.position = request.position.after(moves.back());
  ++request.history_count;
  batch.add_game(scored_[0].position, moves);
  batch.add_unit({&request, 1}, hints_for(scored_, question.ply, question.ply));
}

bool EvalPlanner::confirms() const {
  return settings_.confirms_marks && settings_.adapts && settings_.verifier == nullptr;
}

int EvalPlanner::screen_share() const {
  return settings_.confirms_marks ? tuning::kScreenShareBeforeConfirming : tuning::kScreenShare;
}

bool EvalPlanner::are_neighbours(std::size_t ply, std::size_t later) const {
  return confirming_rounds_ > 0 ? later - ply <= 2 : ply / kUnitPlies == later / kUnitPlies;
}

std::uint64_t EvalPlanner::most_unit_cost() const {
  if (!settings_.adapts || source_ != Source::Search) return UINT64_MAX;
  std::uint64_t share = rounds_ <= 1 ? tuning::kUnitShare : tuning::kLateUnitShare;
  if (confirming_rounds_ > 0) share = tuning::kConfirmingUnitShare;
  // Rounding makes the smallest budgets cost more than their share.
  constexpr std::uint64_t kLeast = 1000;
  return std::max(settings_.nodes * share / 100, kLeast);
}

std::uint64_t EvalPlanner::nodes_after(const Batch& batch) const {
  const auto& searches = tuning::kSearchesAfterRound;
  return std::uint64_t{settings_.nodes} *
             searches[std::min<std::size_t>(rounds_, searches.size() - 1)] +
         cost_of(batch.requests()) * tuning::kRoundShareAfter / 100;
}

void EvalPlanner::receive(std::span<const SearchResult> results) {
  if (asked_.empty()) return;
  for (std::size_t i = 0; i < asked_.size(); ++i) {
    const SearchResult& result = results[first_request_ + i];
    const auto [ply, topic, level] = asked_[i];
    if (topic == Topic::Best) scored_.add_search(ply, result, source_at(ply), level);
    if (topic == Topic::Alternative) scored_.add_alternative(ply, result, level);
    if (topic == Topic::Reply) scored_.add_reply(ply, result);
    nodes_ += result.nodes;
  }
  ++rounds_;
  scored_.settle();
}

GameNotes EvalPlanner::notes() const {
  GameNotes notes = scored_.notes();
  notes.nodes = nodes_;
  return notes;
}

}  // namespace warpmate
