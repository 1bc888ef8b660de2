// The searches that turn one position into a puzzle, or show that it makes none.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/line_search.hpp"
#include "analysis/puzzles/rules.hpp"

namespace warpmate {

/// It takes a few rounds for each move of the solution. Every position is searched as the solver
/// sees it, without the moves that led there.
class SolutionSearch {
 public:
  /// What the game's notes say of a student's position. The puzzle must agree.
  struct Verdict {
    Move error{};
    Move better{};
  };

  /// `puzzle` has only its ply and the move that sets it. `nodes` is the budget of one deep search.
  SolutionSearch(Puzzle puzzle, const PuzzleTurn& turn, Verdict verdict, std::uint32_t nodes,
                 const Tablebases* tables);

  void ask(Batch& batch);
  void receive(std::span<const SearchResult> results);

  /// Once it asks for nothing more. The puzzle has no motif.
  [[nodiscard]] std::optional<Puzzle> puzzle() const;
  /// Best play from the puzzle's position, which may go on past the solution.
  [[nodiscard]] const SearchResult& best_play() const { return best_play_; }
  [[nodiscard]] std::uint64_t nodes_spent() const { return nodes_spent_; }

 private:
  enum class Step : std::uint8_t {
    Glance,   // briefly, to spare most positions the next step
    Search,   // deeply, for the answers and the best of the other moves
    Refute,   // each move briefly, to see why it is wrong
    Recheck,  // the nearest rivals one by one, since a search of all moves skimps on them
    Done,
  };

  void begin_turn();
  void after_glance(std::span<const SearchResult> lines);
  void after_search(std::vector<SearchResult> lines);
  [[nodiscard]] bool agrees_with_notes();
  void after_refuting(std::span<const SearchResult> lines);
  void after_recheck(std::span<const SearchResult> results);
  void play_answer();
  void abandon();

  Puzzle puzzle_;  // each proven move of the solver's, with its reply
  PuzzleTurn turn_;
  Verdict verdict_;
  std::uint32_t nodes_;
  const Tablebases* tables_;
  std::vector<Key> earlier_turns_;
  std::size_t plies_to_last_choice_ = 0;
  SearchResult best_play_{};
  std::uint64_t nodes_spent_ = 0;

  // Of the current turn.
  Step step_ = Step::Glance;
  int line_count_ = 0;
  std::optional<LineSearch> search_;
  std::vector<SearchResult> answers_;
  std::vector<SearchResult> wrong_;
  Score best_score_ = 0, best_wrong_score_ = 0;  // by the deep search
  std::vector<Move> rechecked_;
  std::size_t first_recheck_request_ = 0;
};

}  // namespace warpmate
