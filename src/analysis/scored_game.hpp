// What the searches of one game have found, and the evals and verdicts that follow from it.
#pragma once

#include <optional>
#include <vector>

#include "analysis/analyse.hpp"

namespace warpmate {

/// Where a score comes from, the least trusted first.
enum class Source : std::uint8_t { Nowhere, Search, Book, Verifier, Tables, Given };

inline std::span<const Move> moves_of(const SearchResult& result) {
  return {result.line.moves.data(), static_cast<std::size_t>(result.line.length)};
}

/// A position of the game, and what is known of it.
struct Ply {
  Position position;
  Move played{};  // null in the last position
  Source source = Source::Nowhere;
  int level = 0;  // of the budget of `search`
  Eval given{};
  SearchResult search{};
  std::optional<SearchResult> alternative{};  // the best move but the one played
  int alternative_level = 0;
  std::optional<SearchResult> reply{};  // to the move that we would play instead of an error
  Score first_score = 0;                // before any deeper search
  Score score = 0;                      // in the light of the rest of the game
  std::optional<Mark> earlier_mark{};   // of the move, if both of its evals are given
  bool is_unjudged = false;             // as `MainLine::unjudged` asks
  bool can_claim_draw = false;
  bool is_drawn = false;  // so, or by a rule that ends the game, which a search would play on from

  /// The search behind the move that we would play.
  [[nodiscard]] const SearchResult& recommendation() const {
    return alternative ? *alternative : search;
  }
  [[nodiscard]] bool recommends_played_move() const {
    return recommendation().line.length == 0 || recommendation().line.moves[0] == played;
  }
};

/// By the search of the reply to it, if there was one.
Score score_of_better_move(const Ply& ply);

class ScoredGame {
 public:
  /// `is_own_search` allows corrections that are fitted to our search alone.
  ScoredGame(const MainLine& game, bool is_own_search);

  [[nodiscard]] std::size_t size() const { return plies_.size(); }
  [[nodiscard]] const Ply& operator[](std::size_t ply) const { return plies_[ply]; }

  void add_search(std::size_t ply, const SearchResult& result, Source source, int level);
  void add_alternative(std::size_t ply, const SearchResult& result, int level);
  void add_reply(std::size_t ply, const SearchResult& result) { plies_[ply].reply = result; }
  /// Brings every `score` up to date.
  void settle();

  /// Whether the move from there can be an error at all.
  [[nodiscard]] bool is_judged(std::size_t ply) const;
  [[nodiscard]] Judgement judgement_at(std::size_t ply) const;
  [[nodiscard]] Eval eval_at(std::size_t ply) const;
  /// With evals, judgements and best moves, and no more.
  [[nodiscard]] GameNotes notes() const;

 private:
  [[nodiscard]] bool is_guess(const Ply& ply) const {
    return is_own_search_ && ply.source == Source::Search && !ply.is_drawn;
  }
  [[nodiscard]] Score own_score(const Ply& ply) const;
  [[nodiscard]] Score score_before(const Ply& ply, const Ply& next) const;
  [[nodiscard]] Score score_after(const Ply& ply, const Ply& next) const;

  std::vector<Ply> plies_;
  bool is_own_search_;
  bool has_standard_start_;
};

}  // namespace warpmate
