// All that a search remembers. It holds no pointers, so it can live in any memory and be continued
// by any team. It starts as all zero, and serves only one pair of networks.
#pragma once

#include <cstdint>

#include "engine/board.hpp"
#include "engine/evaluate.hpp"
#include "engine/found_moves.hpp"
#include "engine/networks.hpp"
#include "warpmate/chess/endings.hpp"

namespace warpmate {

inline constexpr int kMaxPly = 64;

/// How a node is searching its current child. Each failure moves on to the next, dearer, way.
enum class Probe : std::uint32_t { NullMove, Reduced, NullWindow, FullWindow };

/// One level of the explicit stack. Whole words, because narrow fields cost a GPU instructions.
struct Node {
  enum Flag : std::uint32_t { InCheck = 1, OnPv = 2, Improving = 4 };

  Position position;
  Score alpha, beta, best, static_score;
  int depth;  // 0 in quiescence
  int moves_begin, moves_end;
  int moves_searched;
  RankedMove current, best_move, hash_move;
  Probe probe;
  int reduction;           // of a Reduced probe
  std::uint32_t flags;     // and the correction in the high half, which saves a GPU a register
  std::uint32_t unlisted;  // the MoveKinds still to generate
  Views views;

  [[nodiscard]] WM_HD bool is(Flag flag) const { return (flags & flag) != 0; }

  /// The large network's score less the small one's, at the last node of the path that had both.
  /// Where they differ, as over a sacrifice, they mostly go on differing for some moves.
  [[nodiscard]] WM_HD Score correction() const { return high_of(flags); }
  WM_HD void set_correction(Score score) { flags = pair_of(static_cast<int>(flags), score); }
  /// No flag, and the correction as the other side sees it.
  [[nodiscard]] WM_HD std::uint32_t flags_for_child() const { return pair_of(0, -correction()); }
};
static_assert(sizeof(Node) == 112);

/// What the search keeps in registers while it runs.
struct SearchCursor {
  Node node;           // about to be entered, when the search is paused
  BoardChange change;  // that led to it
  int ply;
  std::uint32_t nodes;
};

/// Small, and touched at every node.
struct SearchStack {
  Array<Node, kMaxPly> nodes;
  MoveStack moves;
  History history;
  Array<Move, kMaxPly> killers;
};

struct SearchState {
  Array<Accumulator, kMaxPly + 2> accumulators;  // scratch, then one for each ply
  ViewCache view_cache;
  large::SumsCache large_sums;
  ScoreCache large_scores;
  Array<SavedBoard, kMaxPly + 1> boards;
  SearchStack stack;
  Array<Line, kMaxPly + 2> lines;
  /// The game's last positions, then the path; the root is at kFiftyMovePlies.
  Array<Key, kFiftyMovePlies + kMaxPly + 1> keys;
  SearchRequest request;
  SearchResult result;
  FoundMoves found;
  Score finished_score;  // of the last finished iteration
  SearchCursor paused;
  bool has_boards;  // those of the paused search are saved
};

}  // namespace warpmate
