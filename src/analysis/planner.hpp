// The analysis of one game, in rounds. It sees nothing but the game, the settings and the results
// of its own jobs, so its notes are the same in any batch and on any device.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "warpmate/analysis/analyse.hpp"

namespace warpmate {

class Planner {
 public:
  Planner(const MainLine& game, const AnalysisSettings& settings);

  /// Adds the next round's jobs to `batch`; none once the game is done.
  void ask(Batch& batch);
  /// Takes its own from the results of the whole batch.
  void receive(std::span<const SearchResult> results);
  [[nodiscard]] GameNotes notes() const;

 private:
  /// A position of the game, and what is known of it.
  struct Ply {
    Position position;
    Move played{};  // null in the last position
    SearchResult first_look{};
    std::optional<SearchResult> alternative{};  // the best move but the one played
    Score score = 0;                            // in the light of the rest of the game
  };

  struct Question {
    std::size_t ply;
    RootMoves root_moves;
  };

  [[nodiscard]] std::vector<Question> questions() const;
  [[nodiscard]] SearchJob job_for(Question question, std::uint32_t history_begin) const;
  void settle_scores();
  [[nodiscard]] Eval eval_at(std::size_t ply) const;
  [[nodiscard]] Judgement judgement_at(std::size_t ply) const;

  /// The search behind the move that we would play.
  static const SearchResult& recommendation(const Ply& ply) {
    return ply.alternative ? *ply.alternative : ply.first_look;
  }
  static bool recommends_played_move(const Ply& ply) {
    return recommendation(ply).line.length == 0 || recommendation(ply).line.moves[0] == ply.played;
  }

  AnalysisSettings settings_;
  std::vector<Ply> plies_;
  std::vector<Question> asked_;
  std::size_t first_job_ = 0;
  int rounds_ = 0;
  std::uint64_t nodes_ = 0;
};

}  // namespace warpmate
