#include "planner.hpp"

#include <algorithm>

#include "warpmate/analysis/judgement.hpp"

namespace warpmate {
namespace {

/// Positions from one stretch of this many plies share a hash table.
constexpr std::size_t kUnitPlies = 8;

}  // namespace

Planner::Planner(const MainLine& game, const AnalysisSettings& settings) : settings_(settings) {
  plies_.reserve(game.moves.size() + 1);
  Position position = game.start;
  for (const Move move : game.moves) {
    plies_.push_back({position, move});
    position = move.is_null() ? position.after_null_move() : position.after(move);
  }
  plies_.push_back({position});
}

/// Last to first, so that each search finds the sequel of the game in its hash table. The first
/// round looks at every position. When our own choice was played and turns out badly, a later
/// round asks whether anything else was better.
std::vector<Planner::Question> Planner::questions() const {
  std::vector<Question> list;
  for (std::size_t ply = plies_.size(); ply-- > 0;) {
    if (rounds_ == 0) {
      list.push_back({ply, RootMoves::All});
    } else if (!plies_[ply].alternative && recommends_played_move(plies_[ply]) &&
               judgement_at(ply) != Judgement::None) {
      list.push_back({ply, RootMoves::AllBut});
    }
  }
  return list;
}

SearchJob Planner::job_for(Question question, std::uint32_t history_begin) const {
  return {.position = plies_[question.ply].position,
          .nodes = settings_.nodes,
          .history_begin = history_begin,
          .history_count = static_cast<std::uint32_t>(question.ply),
          .root_moves = question.root_moves,
          .root_move = plies_[question.ply].played};
}

void Planner::ask(Batch& batch) {
  asked_ = questions();
  if (asked_.empty()) return;
  first_job_ = batch.jobs().size();
  std::vector<Key> keys(asked_.front().ply);
  for (std::size_t ply = 0; ply < keys.size(); ++ply) keys[ply] = plies_[ply].position.key();
  const std::uint32_t history_begin = batch.add_history(keys);

  std::vector<SearchJob> unit;
  for (std::size_t i = 0; i < asked_.size(); ++i) {
    unit.push_back(job_for(asked_[i], history_begin));
    if (i + 1 == asked_.size() || asked_[i + 1].ply / kUnitPlies != asked_[i].ply / kUnitPlies) {
      batch.add_unit(unit);
      unit.clear();
    }
  }
}

void Planner::receive(std::span<const SearchResult> results) {
  if (asked_.empty()) return;
  for (std::size_t i = 0; i < asked_.size(); ++i) {
    const SearchResult& result = results[first_job_ + i];
    Ply& ply = plies_[asked_[i].ply];
    if (asked_[i].root_moves == RootMoves::All) {
      ply.first_look = result;
    } else {
      ply.alternative = result;
    }
    nodes_ += result.nodes;
  }
  ++rounds_;
  settle_scores();
}

/// A position is worth at least what the move played from it proved to be worth.
void Planner::settle_scores() {
  for (std::size_t i = plies_.size(); i-- > 0;) {
    Ply& ply = plies_[i];
    const SearchResult& best = recommendation(ply);
    ply.score = best.score;
    if (ply.played.is_null()) continue;
    const Score played = further(-plies_[i + 1].score, 1);
    ply.score = best.line.length == 0 ? played : std::max(best.score, played);
  }
  // The start position's eval is fixed, so there it is the eval of our own choice that gives way.
  if (plies_[0].position == Position::start() && judgement_at(0) != Judgement::None &&
      recommends_played_move(plies_[0])) {
    plies_[1].score = -kStartPositionEval.value;
  }
}

Eval Planner::eval_at(std::size_t ply) const {
  return Eval::from_score(plies_[ply].score, plies_[ply].position.side_to_move());
}

Judgement Planner::judgement_at(std::size_t ply) const {
  if (plies_[ply].played.is_null() || plies_[ply + 1].score == mated_in(0)) return Judgement::None;
  const bool is_given = ply == 0 && plies_[0].position == Position::start();
  return judge(is_given ? kStartPositionEval : eval_at(ply), eval_at(ply + 1),
               plies_[ply].position.side_to_move());
}

GameNotes Planner::notes() const {
  const auto eval_unless_mate = [&](std::size_t ply) {
    return plies_[ply].score == mated_in(0) ? std::nullopt : std::optional(eval_at(ply));
  };
  GameNotes notes{.start_eval = eval_unless_mate(0), .moves = {}, .nodes = nodes_};
  if (plies_[0].position == Position::start()) notes.start_eval = kStartPositionEval;
  notes.moves.reserve(plies_.size() - 1);
  for (std::size_t ply = 0; ply + 1 < plies_.size(); ++ply) {
    MoveNote& note = notes.moves.emplace_back();
    note.eval = eval_unless_mate(ply + 1);
    note.judgement = judgement_at(ply);
    if (note.judgement == Judgement::None) continue;
    const Line& line = recommendation(plies_[ply]).line;
    note.better_line.assign(line.moves.begin(), line.moves.begin() + line.length);
  }
  return notes;
}

}  // namespace warpmate
