// What the search asks of the rules at each node.
#pragma once

#include <cstdint>

#include "engine/ordering.hpp"

namespace warpmate {

/// For the move lists of all nodes on the path. A node whose moves do not fit is a leaf.
inline constexpr int kMoveStackSize = 1024;
static_assert(kMoveStackSize >= kMaxMoves, "the root's moves always fit");
using MoveStack = Array<RankedMove, kMoveStackSize>;

/// Room for what a board keeps about one position of the path.
using SavedBoard = Array<std::int32_t, 32>;

/// Answers from the position alone, with the rules core.
template <Team T>
class CoreBoard {
 public:
  static constexpr bool kSaves = false;

  WM_HD explicit CoreBoard(const T& team) : team_(team) {}

  // These follow the search, for a board that keeps something of its own.
  WM_HD void set(const Position& /*position*/) {}
  WM_HD void apply(const BoardChange& /*change*/) {}
  WM_HD void save(SavedBoard& /*place*/) const {}
  WM_HD void restore(const SavedBoard& /*place*/) {}

  [[nodiscard]] WM_HD bool is_in_check(const Position& position) const {
    return warpmate::is_in_check(position);
  }

  [[nodiscard]] WM_HD bool loses_exchange(const Position& position, Move move) const {
    return warpmate::loses_exchange(position, move);
  }

  /// Writes the ranked legal moves of some kinds from `begin` on, in any order, and returns where
  /// they end. If that is past the end of the stack, they are of no use.
  WM_HD int list_moves(const Position& position, MoveKinds kinds, const MoveOrder& order,
                       MoveStack& moves, int begin) const {
    RankedMove* const list = moves.data() + begin;
    const int room = kMoveStackSize - begin;
    const MoveGenerator generator(team_, position, kinds);
    team_.sync();
    const int count = generator.generate([&](int index, Move move) {
      if (index < room) list[index] = RankedMove(move.bits());
    });
    if (count == 0 || count > room) return begin + count;
    const MoveRanker ranker(position, kinds, generator.attacked(), order.history,
                            order.hash_move.move(), order.killer);
    team_.sync();
    spread(team_, count,
           [&](int i) { list[i] = ranker.rank_untested(Move::from_bits(list[i].word())); });
    team_.sync();
    return begin + count;
  }

 private:
  T team_;
};

}  // namespace warpmate
