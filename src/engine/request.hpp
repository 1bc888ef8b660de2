// What a search is asked and what it answers: plain values that are copied to and from devices.
#pragma once

#include <cstdint>

#include "warpmate/chess/position.hpp"
#include "warpmate/engine/score.hpp"

namespace warpmate {

inline constexpr std::uint32_t kMaxNodes = 1'000'000'000;

/// Which moves the search tries in the request's position. Next follows a request of the same unit
/// and position. It is like AllBut, and also leaves out the `FoundMoves`.
enum class RootMoves : std::uint16_t { All, Only, AllBut, Next };

struct SearchRequest {
  Position position{};
  /// The search stops after this many moves made, or after depth 1 if that takes longer.
  std::uint32_t nodes = 1;
  /// The keys of the positions that led here, oldest first, as a range of the batch's history.
  std::uint32_t history_begin = 0;
  std::uint32_t history_count = 0;
  RootMoves root_moves = RootMoves::All;
  Move root_move{};  // the move that Only, AllBut and Next mean
  /// No iteration starts after this many. An unfinished one is mostly wasted, so where only the
  /// mean cost matters, this should be the limit that ends a search.
  std::uint32_t soft_nodes = kMaxNodes;

  [[nodiscard]] WM_HD bool wants(Move move) const {
    return root_moves == RootMoves::All || (move == root_move) == (root_moves == RootMoves::Only);
  }
};
static_assert(sizeof(SearchRequest) == 80);

/// More pieces than a warp has lanes, which only a composed position has.
WM_HD bool is_crowded(const Position& position) { return count_bits(position.occupied()) > 32; }

/// The start of a variation.
struct Line {
  static constexpr int kMaxPlies = 12;

  Array<Move, kMaxPlies> moves;  // null from `length` on
  int length;

  bool operator==(const Line&) const = default;
};

/// With no move to try, the line is empty and the score is that of mate or stalemate.
struct SearchResult {
  Score score;
  int depth;  // of the last finished iteration
  std::uint32_t nodes;
  Line line;
  Score earlier_score;  // of the iteration before the last finished one
  /// `score` in the network's own units, for a later unit's hints. Only our own search sets it.
  Score unscaled_score;

  bool operator==(const SearchResult&) const = default;
};

/// Consecutive requests that one team searches in order, with one hash table and one set of move
/// statistics, both cleared first. A result depends on the requests and the hints of its unit, and
/// on nothing else.
struct WorkUnit {
  std::uint32_t first_request;
  std::uint32_t request_count;
  int hash_bits;  // the table has 2^hash_bits entries
  std::uint32_t first_hint = 0;
  std::uint32_t hint_count = 0;
};

}  // namespace warpmate
