// Searches to be run together.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/hash_table.hpp"
#include "engine/request.hpp"

namespace warpmate {

/// About how many nodes these take, from their budgets alone.
std::uint64_t cost_of(std::span<const SearchRequest> requests);

class Batch {
 public:
  /// For back ends that need moves, not keys. A request is `history_count` moves into its game.
  struct Game {
    Position start;
    std::vector<Move> moves;
    std::size_t first_request;
    std::size_t end_request;
  };

  /// The units that follow are of this game.
  void add_game(const Position& start, std::span<const Move> moves);
  /// Stores the keys of a game's positions, and returns a `history_begin` for its requests.
  std::uint32_t add_history(std::span<const Key> keys);
  /// Adds requests that share a hash table, whose size follows from their node budgets alone. The
  /// table starts with `hints`.
  void add_unit(std::span<const SearchRequest> requests, std::span<const Hint> hints = {});

  /// Some of its units, which give the same results there. It has no games.
  [[nodiscard]] Batch only(std::span<const WorkUnit> units) const;

  [[nodiscard]] std::span<const SearchRequest> requests() const { return requests_; }
  [[nodiscard]] std::span<const SearchRequest> requests_of(const WorkUnit& unit) const {
    return requests().subspan(unit.first_request, unit.request_count);
  }
  [[nodiscard]] std::span<const Hint> hints() const { return hints_; }
  [[nodiscard]] std::span<const Hint> hints_of(const WorkUnit& unit) const {
    return hints().subspan(unit.first_hint, unit.hint_count);
  }
  [[nodiscard]] std::span<const WorkUnit> units() const { return units_; }
  [[nodiscard]] std::span<const Key> history() const { return history_; }
  [[nodiscard]] std::span<const Game> games() const { return games_; }

 private:
  std::vector<SearchRequest> requests_;
  std::vector<WorkUnit> units_;
  std::vector<Hint> hints_;
  std::vector<Key> history_;
  std::vector<Game> games_;
};

}  // namespace warpmate
