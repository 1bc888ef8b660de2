// What `RootMoves::Next` leaves out.
#pragma once

#include "warpmate/engine/job.hpp"

namespace warpmate {

/// The best moves of the jobs before this one, back to the last that was not for `RootMoves::Next`.
class FoundMoves {
 public:
  /// In one such run, with its first.
  static constexpr int kMostJobs = 8;

  /// Before each job of a unit. `last_best` matters only for Next.
  WM_HD void begin(const SearchJob& job, Move last_best) {
    if (job.root_moves == RootMoves::Next) {
      moves_[count_++] = last_best;
    } else {
      count_ = 0;
    }
  }

  /// Whether the job that has begun tries this move.
  [[nodiscard]] WM_HD bool allows(const SearchJob& job, Move move) const {
    WM_ROLLED for (int i = 0; i < count_; ++i) {
      if (moves_[i] == move) return false;
    }
    return job.wants(move);
  }

 private:
  Array<Move, kMostJobs> moves_;
  int count_;
};

}  // namespace warpmate
