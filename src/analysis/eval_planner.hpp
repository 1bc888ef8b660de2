// Chooses, round by round, the searches that give a game its evals and better lines.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/scored_game.hpp"

namespace warpmate {

class EvalPlanner {
 public:
  EvalPlanner(const MainLine& game, const AnalysisSettings& settings);

  /// Adds the next round's requests to `batch`; none once the game is done.
  void ask(Batch& batch);
  /// About how many nodes the rounds after that one will search one after another.
  [[nodiscard]] std::uint64_t nodes_after(const Batch& batch) const;
  /// Takes its own from the results of the whole batch.
  void receive(std::span<const SearchResult> results);
  /// From now on the requests are for the verifier.
  void begin_verifying() { source_ = Source::Verifier; }
  [[nodiscard]] const ScoredGame& scored() const { return scored_; }
  [[nodiscard]] GameNotes notes() const;

 private:
  /// What is sought at a ply: the best move, the best but the one played, or the reply to that.
  enum class Topic : std::uint8_t { Best, Alternative, Reply };

  struct Question {
    std::size_t ply;
    Topic topic;
    int level;
  };

  void take_from_book();
  /// Of the result of a search there.
  [[nodiscard]] Source source_at(std::size_t ply) const;
  /// Of the next search at a given eval, after one at `level`, or 0 for none, has found that.
  [[nodiscard]] std::optional<int> level_to_explain(const Ply& known, const SearchResult& found,
                                                    int level) const;
  [[nodiscard]] std::optional<int> level_of_next_search(std::size_t ply) const;
  [[nodiscard]] std::vector<Question> confirming_questions() const;
  [[nodiscard]] std::vector<Question> alternative_questions() const;
  [[nodiscard]] std::vector<Question> reply_questions() const;
  [[nodiscard]] std::vector<Question> questions();
  [[nodiscard]] SearchRequest request_for(Question question, std::uint32_t history_begin) const;
  void add_reply(Question question, std::uint32_t history_begin, Batch& batch) const;
  [[nodiscard]] bool confirms() const;
  [[nodiscard]] int screen_share() const;
  /// Whether their searches may share a hash table.
  [[nodiscard]] bool are_neighbours(std::size_t ply, std::size_t later) const;
  [[nodiscard]] std::uint64_t most_unit_cost() const;

  std::span<const Move> moves_;
  bool has_given_evals_;
  AnalysisSettings settings_;
  ScoredGame scored_;
  Source source_ = Source::Search;
  std::vector<Question> asked_;
  std::size_t first_request_ = 0;
  int rounds_ = 0;
  int confirming_rounds_ = 0;  // among those, with the one that is asked for
  std::uint64_t nodes_ = 0;
};

}  // namespace warpmate
