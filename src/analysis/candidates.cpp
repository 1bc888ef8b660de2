#include "candidates.hpp"

#include <algorithm>
#include <functional>

#include "budget.hpp"
#include "tuning.hpp"

namespace warpmate {

bool CandidateFinder::is_error(std::size_t ply) const {
  const MoveNote& note = notes_.moves[ply];
  return note.judgement != Judgement::None && note.facts.best != scored_[ply].played;
}

/// A deeper search than the lines would get stands, and so does the move that the notes say was
/// better than an error.
std::optional<CandidateFinder::Choice> CandidateFinder::known_best(std::size_t ply) const {
  const Ply& known = scored_[ply];
  const Move best = notes_.moves[ply].facts.best;
  if (best.is_null()) return std::nullopt;
  if (is_error(ply)) return Choice{best, known.score};
  // A search beside a given eval has seen the move played more deeply than the others.
  if (known.source == Source::Given || best != known.search.line.moves[0]) return std::nullopt;
  const bool is_deeper = notes_.moves[ply].is_praised || known.source != Source::Search ||
                         !settings_.adapts ||
                         tuning::kScreenShare << known.level > tuning::kFirstLineShare;
  return is_deeper ? std::optional(Choice{best, known.search.score}) : std::nullopt;
}

void CandidateFinder::ask(Batch& batch) {
  std::vector<Key> keys;
  std::vector<Move> moves;
  for (std::size_t ply = 0; ply < notes_.moves.size(); ++ply) {
    keys.push_back(scored_[ply].position.key());
    moves.push_back(scored_[ply].played);
  }
  SearchRequest request{.nodes = settings_.nodes, .history_begin = batch.add_history(keys)};
  if (settings_.adapts) {
    request.soft_nodes = as_budget(std::uint64_t{request.nodes} * tuning::kFirstLineShare / 100);
    request.nodes = as_budget(std::uint64_t{request.soft_nodes} * tuning::kOverrun);
  }
  batch.add_game(scored_[0].position, moves);
  for (; request.history_count < moves.size(); ++request.history_count) {
    const std::size_t ply = request.history_count;
    const std::optional<Choice> best = known_best(ply);
    request.position = scored_[ply].position;
    // An error may be found among the lines, and then fall out of them.
    const int count = settings_.lines + (best && is_error(ply) && settings_.lines > 1 ? 1 : 0);
    searches_.emplace_back(batch, request, count, best ? best->move : Move{});
  }
}

std::vector<CandidateFinder::Choice> CandidateFinder::ranked(
    std::size_t ply, std::span<const SearchResult> lines) const {
  const std::optional<Choice> best = known_best(ply);
  const Move error = best && is_error(ply) ? scored_[ply].played : Move{};
  std::vector<Choice> choices;
  for (const SearchResult& line : lines) {
    if (line.line.moves[0] != error) choices.push_back({line.line.moves[0], line.score});
  }
  if (!error.is_null()) choices.push_back({error, further(-scored_[ply + 1].score, 1)});
  std::ranges::stable_sort(choices, std::greater(), &Choice::score);
  if (best) {
    for (Choice& choice : choices) choice.score = std::min(choice.score, best->score);
    choices.insert(choices.begin(), *best);
  }
  choices.resize(std::min<std::size_t>(choices.size(), settings_.lines));
  return choices;
}

void CandidateFinder::receive(std::span<const SearchResult> results) {
  for (std::size_t ply = 0; ply < searches_.size(); ++ply) {
    for (const SearchResult& result : searches_[ply].own(results)) notes_.nodes += result.nodes;
    MoveFacts& facts = notes_.moves[ply].facts;
    const Color mover = scored_[ply].position.side_to_move();
    for (const Choice& choice : ranked(ply, searches_[ply].lines(results)))
      facts.candidates.push_back({choice.move, Eval::from_score(choice.score, mover)});
    if (!facts.candidates.empty()) facts.best = facts.candidates.front().move;
  }
}

}  // namespace warpmate
