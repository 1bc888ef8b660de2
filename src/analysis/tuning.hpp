// Every tunable number of the analysis. Shares are in percent, and Win% is in hundredths of a
// point.
#pragma once

#include <array>

namespace warpmate::tuning {

// The first search at a position gets this share of the mean budget. Each level above doubles it.
inline constexpr int kScreenShare = 10;
inline constexpr int kScreenShareBeforeConfirming = 8;
inline constexpr int kTopLevel = 4;
// A position is searched again for at least this many levels more, in so many rounds at most.
inline constexpr int kLeastStep = 2;
inline constexpr int kRounds = 3;
// The level at which a better line is sought where the eval was given, and the most elsewhere.
inline constexpr int kGivenLevel = 3;
// At `bulk`, that search starts at this level, and its line stands if it falls short of the given
// eval by less than this. The searches for reasons get this share of their usual budget. The better
// moves are then as good as those of a run that keeps no evals.
inline constexpr int kShortGivenLevel = 1;
inline constexpr int kGivenShortfall = 1000;
inline constexpr int kShortReasonShare = 25;
// An eval from the book serves if its search took at least this share of the mean budget.
inline constexpr int kLeastBookShare = 20;
// A search starts no iteration past its budget, and gives one up at this multiple of it, or of
// the mean budget if that is less.
inline constexpr int kOverrun = 6;
// The most that a unit of several searches may cost, as a share of the mean budget: up to the first
// round of deepening, and after it. Neighbours gain from one hash table, but a job cannot end
// before its longest chain of units.
inline constexpr int kUnitShare = 1000;
inline constexpr int kLateUnitShare = 350;
// How long the chain after each round may be: so many mean budgets, and a share of the round's own
// cost, since a game in much doubt stays so. These only order the work.
inline constexpr std::array kSearchesAfterRound{20, 4, 10, 8, 4};
inline constexpr int kRoundShareAfter = 25;

// A unit gets hints from the searches of its own plies, and of so many before and after them.
inline constexpr int kHintPliesBefore = 2;
inline constexpr int kHintPliesAfter = 6;

// Confirming. In each of so many rounds, it may spend this share of what is left of the game's
// budget, on searches between these levels.
inline constexpr int kConfirmingRounds = 3;
inline constexpr int kConfirmingShare = 62;
inline constexpr int kLeastConfirmingLevel = 2;
inline constexpr int kMostConfirmingLevel = 6;
// A large fall gets the highest level that the game can afford. A small one gets so many fewer, as
// do one that is nearly an error, and a plain one that does not come back within so many plies.
inline constexpr int kLargeFall = 700;
inline constexpr int kSmallFall = 500;
inline constexpr int kSmallSpared = 1;
inline constexpr int kNearFall = 350;
inline constexpr int kNearSpared = 2;
inline constexpr int kPlainFall = 2500;
inline constexpr int kPlainSpared = 2;
inline constexpr int kComebackPlies = 10;
// The position before the move's own two, and the one after, get so many levels fewer.
inline constexpr int kNeighbourSpared = 2;
// The most that a unit of confirming may cost, as a share of the mean budget.
inline constexpr int kConfirmingUnitShare = 2800;
// A mark holds if the searches of both moves agree on so large a fall. A fall that the first
// searches did not see is often the deeper ones' error, so a share of it does not count, except
// towards `??`.
inline constexpr int kSureInaccuracy = 600;
inline constexpr int kSureMistake = 1150;
inline constexpr int kSureBlunder = 1500;
inline constexpr int kUnseenShare = 30;

// How far a score may be from the truth, in centipawns: a base, and shares of its size and of how
// much the last iteration moved it.
inline constexpr int kErrorBase = 30;
inline constexpr int kErrorPerScore = 25;
inline constexpr int kErrorPerSwing = 75;

// A fall in Win% near this one may be on either side of a verdict's threshold. How near, below it
// and above it, depends on the errors of the two scores.
inline constexpr int kDoubtfulFall = 1300;
inline constexpr int kDoubtReachBelow = 600;
inline constexpr int kDoubtReachBelowPerError = 50;
inline constexpr int kDoubtReachAbove = 800;
inline constexpr int kDoubtReachAbovePerError = 80;
// A move that is not our own choice counts as at least so near, since it may hide an error.
inline constexpr int kLeastCloseness = 18;
// A position's doubt is a share of its likely error, and a further share beside each doubtful fall.
inline constexpr int kErrorWeight = 60;
inline constexpr int kDoubtWeight = 400;

// A position deserves the first search's budget for each such amount of doubt.
inline constexpr int kDoubtPerScreen = 175;

// A score swings between odd and even depths, so the iteration before has a share in it.
inline constexpr int kEarlierShare = 42;

// The share that the position after a move has in the one before: when it says that the move was
// better than our choice, and when it says that our own choice was worse than it seemed.
inline constexpr int kBetterShare = 100;
inline constexpr int kWorseShare = 68;
// The share that the position before our own choice has in the one after.
inline constexpr int kForwardShare = 40;
// The share that the position after the better move has in the one before an error.
inline constexpr int kReplyShare = 50;
// Each of the three grows by this much for each level that its source was searched deeper.
inline constexpr int kSharePerLevel = 10;

// With several lines, the first gets this share of the mean budget. Of the first's budget, each
// later line gets the next share or, where every move is searched, each move the last.
inline constexpr int kFirstLineShare = 30;
inline constexpr int kLaterLineShare = 66;
inline constexpr int kEachMoveShare = 33;

// The searches for reasons and good moves gain little from a budget above this, and get half of
// one.
inline constexpr int kFullMarkingNodes = 30'000;

// A verifier looks at each move that loses at least this much.
inline constexpr int kVerifiedFall = 400;

}  // namespace warpmate::tuning
