// What `RootMoves::Next` leaves out.
#pragma once

#include "engine/request.hpp"

namespace warpmate {

/// The best moves of the requests before this one, back to the last that was not for
/// `RootMoves::Next`.
class FoundMoves {
 public:
  /// In one such run, with its first.
  static constexpr int kMostRequests = 8;

  /// Before each request of a unit. `last_best` matters only for Next.
  WM_HD void begin(const SearchRequest& request, Move last_best) {
    if (request.root_moves == RootMoves::Next) {
      moves_[count_++] = last_best;
    } else {
      count_ = 0;
    }
  }

  /// Whether the request that has begun tries this move.
  [[nodiscard]] WM_HD bool allows(const SearchRequest& request, Move move) const {
    WM_ROLLED for (int i = 0; i < count_; ++i) {
      if (moves_[i] == move) return false;
    }
    return request.wants(move);
  }

 private:
  Array<Move, kMostRequests> moves_;
  int count_;
};

}  // namespace warpmate
