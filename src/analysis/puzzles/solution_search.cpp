#include "analysis/puzzles/solution_search.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "analysis/budget.hpp"
#include "analysis/scored_game.hpp"
#include "analysis/syzygy/tablebases.hpp"
#include "warpmate/chess/endings.hpp"

namespace warpmate {
namespace {

// The budget of a deep search is so many times that of the other steps.
constexpr std::uint32_t kGlanceDivisor = 20;
constexpr std::uint32_t kRecheckDivisor = 3;
// A solution that does not mate ends after so many moves of the solver's.
constexpr std::size_t kMostTurns = 5;
constexpr int kLongestRefutation = 6;  // in plies, with the wrong move

Move first_move(const SearchResult& result) { return result.line.moves[0]; }

bool has_move(std::span<const SearchResult> lines, Move move) {
  return std::ranges::count(lines, move, first_move) > 0;
}

SearchRequest request_in(const Position& position, std::uint32_t nodes) {
  return {.position = position, .nodes = as_budget(nodes), .soft_nodes = as_budget(nodes / 2)};
}

/// The wrong move and its reply, and the line on from there while the opponent checks or captures.
std::vector<Move> point_of(Position position, const SearchResult& wrong) {
  std::vector<Move> moves;
  for (int ply = 0; ply < lesser(wrong.line.length, +kLongestRefutation); ++ply) {
    const Move move = wrong.line.moves[ply];
    const bool captures = position.is_capture(move);
    position = position.after(move);
    if (ply > 1 && ply % 2 == 1 && !captures && !is_in_check(position)) {
      moves.pop_back();
      break;
    }
    moves.push_back(move);
  }
  return moves;
}

}  // namespace

SolutionSearch::SolutionSearch(Puzzle puzzle, const PuzzleTurn& turn, Verdict verdict,
                               std::uint32_t nodes, const Tablebases* tables)
    : puzzle_(std::move(puzzle)), turn_(turn), verdict_(verdict), nodes_(nodes), tables_(tables) {
  begin_turn();
}

void SolutionSearch::begin_turn() {
  turn_.is_in_tables = tables_ != nullptr && tables_->covers(turn_.position);
  line_count_ = turn_.most_answers() + 1;
  step_ = turn_.continues_mate() ? Step::Search : Step::Glance;
}

void SolutionSearch::ask(Batch& batch) {
  if (step_ == Step::Done) return;
  batch.add_game(turn_.position, {});
  if (step_ != Step::Recheck) {
    const bool is_deep = step_ == Step::Search && (turn_.is_first || turn_.expected != mate_in(1));
    search_.emplace(batch, request_in(turn_.position, is_deep ? nodes_ : nodes_ / kGlanceDivisor),
                    step_ == Step::Refute ? kAllLines : line_count_);
    return;
  }
  first_recheck_request_ = batch.requests().size();
  for (const Move move : rechecked_) {
    SearchRequest request = request_in(turn_.position, nodes_ / kRecheckDivisor);
    request.root_moves = RootMoves::Only;
    request.root_move = move;
    batch.add_unit({&request, 1});
  }
}

void SolutionSearch::receive(std::span<const SearchResult> results) {
  const Step step = std::exchange(step_, Step::Done);
  if (step == Step::Done) return;
  const std::span own = step == Step::Recheck
                            ? results.subspan(first_recheck_request_, rechecked_.size())
                            : search_->own(results);
  for (const SearchResult& result : own) nodes_spent_ += result.nodes;
  if (step == Step::Recheck) return after_recheck(own);
  std::vector<SearchResult> lines = search_->lines(results);
  if (step == Step::Glance) return after_glance(lines);
  step == Step::Search ? after_search(std::move(lines)) : after_refuting(lines);
}

void SolutionSearch::after_glance(std::span<const SearchResult> lines) {
  if (!lines.empty() && is_win(lines.front().score) &&
      turn_.overturns_solution(lines.front().score))
    return abandon();
  line_count_ = turn_.lines_needed(lines);
  if (line_count_ > 0) step_ = Step::Search;
}

void SolutionSearch::after_search(std::vector<SearchResult> lines) {
  if (!lines.empty() && turn_.overturns_solution(lines.front().score)) return abandon();
  const int answers = turn_.answers_among(lines);
  if (answers == 0) return;
  best_score_ = lines.front().score;
  wrong_.assign(lines.begin() + answers, lines.end());
  lines.resize(answers);
  answers_ = std::move(lines);
  const bool is_students = turn_.kind == PuzzleKind::BetterMove;
  if (wrong_.empty() || (turn_.continues_mate() && !is_students)) return play_answer();
  best_wrong_score_ = wrong_.front().score;
  if (!is_students || !turn_.is_first || agrees_with_notes()) step_ = Step::Refute;
}

/// It also puts the move that the notes name first, unless another one mates sooner.
bool SolutionSearch::agrees_with_notes() {
  const auto named = std::ranges::find(answers_, verdict_.better, first_move);
  if (named == answers_.end() || has_move(answers_, verdict_.error)) return false;
  if (!is_win(named->score) || named->score == answers_.front().score)
    std::rotate(answers_.begin(), named, named + 1);
  return true;
}

void SolutionSearch::after_refuting(std::span<const SearchResult> lines) {
  for (const SearchResult& line : lines) {
    if (!has_move(answers_, first_move(line)) && !has_move(wrong_, first_move(line)))
      wrong_.push_back(line);
  }
  rechecked_.clear();
  for (int rank = 0; const SearchResult& line : wrong_) {
    if (turn_.needs_recheck(line.score, rank++, best_score_))
      rechecked_.push_back(first_move(line));
  }
  // A mate is proven, and a single answer has had the deep search to itself.
  if (answers_.size() > 1 && !is_win(best_score_))
    std::ranges::transform(answers_, std::back_inserter(rechecked_), first_move);
  if (rechecked_.empty()) return play_answer();
  step_ = Step::Recheck;
}

void SolutionSearch::after_recheck(std::span<const SearchResult> results) {
  for (const SearchResult& result : results) {
    const auto wrong = std::ranges::find(wrong_, first_move(result), first_move);
    const bool is_answer = wrong == wrong_.end();
    if (result.line.length == 0 || !turn_.bears_out(is_answer, result.score, best_score_)) return;
    if (!is_answer) *wrong = result;
  }
  play_answer();
}

void SolutionSearch::play_answer() {
  const SearchResult& answer = answers_.front();
  if (turn_.is_first) {
    best_play_ = answer;
    puzzle_.score = answer.score;
    for (const SearchResult& other : std::span(answers_).subspan(1))
      puzzle_.alternatives.push_back(first_move(other));
  }
  for (const SearchResult& line : wrong_) {
    if (turn_.kind == PuzzleKind::OnlyWin || line.score == mate_in(1)) continue;
    puzzle_.refutations.push_back({puzzle_.moves.size(), point_of(turn_.position, line),
                                   std::min(line.score, best_wrong_score_)});
  }
  puzzle_.moves.push_back(first_move(answer));
  // A solution does not end with the only legal move, unless that mates.
  if (!wrong_.empty() || answer.score == mate_in(1)) plies_to_last_choice_ = puzzle_.moves.size();
  earlier_turns_.push_back(turn_.position.key());
  if (answer.line.length < 2 || (earlier_turns_.size() >= kMostTurns && !is_win(answer.score)))
    return;

  const Move reply = answer.line.moves[1];
  const Position next = turn_.position.after(first_move(answer)).after(reply);
  if (ending_of(next) != Ending::None || std::ranges::count(earlier_turns_, next.key()) > 0) return;
  puzzle_.moves.push_back(reply);
  turn_ = {turn_.kind, next, further(answer.score, -2), /*is_first=*/false};
  begin_turn();
}

void SolutionSearch::abandon() { plies_to_last_choice_ = 0; }

std::optional<Puzzle> SolutionSearch::puzzle() const {
  const auto plies = static_cast<int>(plies_to_last_choice_) - 1;
  if (plies < 1 || (is_win(puzzle_.score) && puzzle_.score != mate_in(plies))) return std::nullopt;
  Puzzle puzzle = puzzle_;
  puzzle.moves.resize(plies_to_last_choice_);
  return puzzle;
}

}  // namespace warpmate
