// Gives each error its motif and, if it is marked, its reason. It searches for longer lines where
// those that the game's evals came with are too short to show the point, and for the next best
// moves where the reason would be a positional one.
#pragma once

#include <span>
#include <vector>

#include "reasons/reason.hpp"
#include "scored_game.hpp"

namespace warpmate {

/// It works in rounds, as the EvalPlanner does.
class ReasonFinder {
 public:
  /// `nodes` is the mean budget of a position, or 0 to make do with the lines that there are.
  ReasonFinder(const ScoredGame& scored, std::span<const Mark> marks, std::uint32_t nodes);

  void ask(Batch& batch);
  void receive(std::span<const SearchResult> results);
  void add_to(GameNotes& notes) const;

 private:
  /// From the position before the error.
  struct BestPlay {
    std::vector<Move> moves;
    int sound = 0;  // how many of them are fixed, or were searched deeply enough to trust
    bool mates = false;
    bool is_complete = false;  // no search of ours would add to it
    bool is_glance = false;    // a search of few nodes chose the punishing move
    std::optional<std::size_t> request{};
    std::optional<Score> after_other{};  // see `Error::after_other_reply`
  };

  struct Case {
    std::size_t ply;
    Mark mark;
    BestPlay punishment{}, better{};  // the first starts with the error
    BestPlay plain{};                 // may replace `better`; empty once that is decided
    Outlook outlook{};
    int rounds = 0;                  // in which its lines were lengthened
    std::optional<Reason> reason{};  // once they are long enough
  };

  static void append(BestPlay& line, const SearchResult& result);
  void follow_game(BestPlay& line, std::size_t ply) const;
  [[nodiscard]] bool needs_more(const Case& error, const BestPlay& line) const;
  void weigh_plain_line(Case& error, const SearchResult& result) const;
  void ask_for_more(Batch& batch, Case& error) const;
  void ask_for_others(Batch& batch, Case& error) const;
  [[nodiscard]] Error lines_of(const Case& error) const;
  void look_at(Case& error) const;

  const ScoredGame& scored_;
  std::uint32_t nodes_;
  std::vector<Case> cases_;
  std::uint64_t nodes_spent_ = 0;
};

}  // namespace warpmate
