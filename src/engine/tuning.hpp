// Every tunable number of the search. Margins are in centipawns and depths in plies. Changing one
// changes results, and with them the node count that `warpmate bench` prints.
#pragma once

namespace warpmate::tuning {

// The large network scores a node if the small one puts it less than so far below alpha or above
// beta. Both margins grow with each ply of depth, and by so many 64ths of the score.
inline constexpr int kLargeMarginBelow = 130;
inline constexpr int kLargeMarginAbove = 190;
inline constexpr int kLargeMarginBelowPerPly = 20;
inline constexpr int kLargeMarginAbovePerPly = 35;
inline constexpr int kLargeMarginPerScore = 6;

// A node whose static score beats beta by this much for each ply of depth is not searched.
inline constexpr int kReverseFutilityDepth = 6;
inline constexpr int kReverseFutilityMargin = 80;
// The margin grows by so many 64ths of beta, since the network's errors grow with its scores.
inline constexpr int kMarginPerScore = 9;

inline constexpr int kNullMoveDepth = 3;
inline constexpr int kNullMoveReduction = 3;
inline constexpr int kNullMoveDepthDivisor = 4;

// From this depth, a node with no hash move is searched one ply less deep.
inline constexpr int kNoHashMoveDepth = 4;

// Quiet moves are skipped when the static score is this far below alpha, or after this many moves
// plus the square of the depth.
inline constexpr int kFutilityDepth = 5;
inline constexpr int kFutilityBase = 60;
inline constexpr int kFutilityMargin = 50;
inline constexpr int kLateMoveBase = 6;

// Up to these depths, moves that lose material are skipped.
inline constexpr int kSacrificeDepth = 1;
inline constexpr int kLosingQuietDepth = 4;

// Late move reduction, in sixteenths of a ply: a base, and a slope on log depth x log moves.
inline constexpr int kReductionDepth = 2;
inline constexpr int kReductionBase = 0;
inline constexpr int kReductionSlope = 6;
inline constexpr int kReductionOffPv = 8;
inline constexpr int kHistoryPerSixteenth = 128;

// Move ordering, on a scale where history runs from -kHistoryLimit to kHistoryLimit.
inline constexpr int kHistoryLimit = 2048;
inline constexpr int kHistoryBonus = 96;
inline constexpr int kHistoryBonusDepth = 8;
inline constexpr int kEscapeBonusPerPawn = 100;

// From this depth, an iteration first tries a window around the last score, of a base and a share
// of that score.
inline constexpr int kAspirationDepth = 4;
inline constexpr int kAspirationBase = 30;
inline constexpr int kAspirationDivisor = 8;

// A static score loses so many 1024ths for each ply on the halfmove clock.
inline constexpr int kFadePerPly = 4;

// A known win is worth a base, a sum for each pawn of material, and one for each step towards mate.
inline constexpr int kWonEnding = 1200;
inline constexpr int kWonEndingPerPawn = 100;
inline constexpr int kMatingStep = 20;
// A lead counts so many times less in an ending that is usually drawn.
inline constexpr int kDrawishDivisor = 8;

// A stored result survives one that is shallower by more than this.
inline constexpr int kHashKeepDepth = 2;

}  // namespace warpmate::tuning
