// Scores: centipawns (the network's units inside a search), or a mate at a known distance.
#pragma once

#include "warpmate/base/portability.hpp"

namespace warpmate {

/// Always from the side to move.
using Score = int;

inline constexpr Score kDraw = 0;
inline constexpr Score kMaxCentipawns = 9999;
inline constexpr Score kMate = 32000;
inline constexpr Score kInfinite = kMate + 1;

WM_HD constexpr Score mate_in(int plies) { return kMate - plies; }
WM_HD constexpr Score mated_in(int plies) { return plies - kMate; }
WM_HD constexpr bool is_win(Score score) { return score > kMaxCentipawns; }
WM_HD constexpr bool is_loss(Score score) { return score < -kMaxCentipawns; }
WM_HD constexpr bool is_mate(Score score) { return is_win(score) || is_loss(score); }

/// The same outcome seen `plies` earlier by the same side: a mate is that much further away.
WM_HD constexpr Score further(Score score, int plies) {
  if (is_win(score)) return score - plies;
  return is_loss(score) ? score + plies : score;
}

}  // namespace warpmate
