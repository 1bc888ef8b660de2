#include "analysis/puzzles/rules.hpp"

#include <algorithm>
#include <cmath>

#include "engine/exchange.hpp"
#include "warpmate/analysis/judgement.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

// In centipawns: what counts as a win, and the most that any other move may keep.
constexpr Score kWon = 350;
constexpr Score kNotWon = 50;
// A student's puzzle starts no lower than this.
constexpr Score kNotLost = -150;
// It refuses no move that keeps more than this, or where there is a mate, more than that.
constexpr Score kMostRefused = 300;
constexpr Score kMostRefusedBesideMate = 500;
// Above this, scores are too rough to show that two moves are equally good.
constexpr Score kMostShared = 250;
// A brief search, and the game's own, may miss those limits by so much.
constexpr Score kRoughError = 150;

// In points of Win% below the best move. A student's answer loses at most the first, and every
// other move at least the second. A later move is forced if every other loses the third.
constexpr double kAcceptedLoss = 2;
constexpr double kRefusedLoss = 12;
constexpr double kForcedLoss = 15;
// A brief search may overrate a move by so many points.
constexpr double kRoughLoss = 5;
// A search of one move alone may differ from that of all moves by so many points, or centipawns.
constexpr double kRecheckLoss = 2;
constexpr Score kRecheckError = 50;
// The best few wrong moves get such a search, unless they seem to lose this many points.
constexpr int kRecheckedMoves = 4;
constexpr double kHopelessLoss = 40;

constexpr int kMostAnswers = 3;
// In moves. The length of a longer mate is too often wrong.
constexpr int kLongestPuzzleMate = 6;

double chances_of(Score score) {
  return is_win(score) ? 100 : win_percent(Eval::from_score(score, Color::White));
}

int count_within(std::span<const SearchResult> lines, Score best, double loss) {
  return static_cast<int>(std::ranges::count_if(lines, [&](const SearchResult& line) {
    return chances_of(line.score) >= chances_of(best) - loss;
  }));
}

/// The search takes an ending such as rook against knight for a draw by a rule of thumb. Some of
/// them are won, in more moves than it can see.
bool may_hide_slow_win(const Position& position, Score score) {
  constexpr int kMostMen = 8;
  if (count_bits(position.occupied()) > kMostMen || (position.ours() & position.pawns()) != 0 ||
      score < -kNotWon)
    return false;
  int lead = 0;
  for (Bitboard men = position.occupied() & ~position.kings(); men != 0;) {
    const Square square = pop_square(men);
    const int value = material_value(position.piece_on(square).type());
    lead += contains(position.ours(), square) ? value : -value;
  }
  return lead > 0;
}

double least_refused_loss(const PuzzleTurn& turn) {
  return turn.is_first ? kRefusedLoss : kForcedLoss;
}

Score most_refused(const PuzzleTurn& turn, Score best) {
  if (turn.kind == PuzzleKind::OnlyWin) return kNotWon;
  return is_win(best) ? kMostRefusedBesideMate : kMostRefused;
}

bool is_clearly_wrong(const PuzzleTurn& turn, Score score, Score best) {
  return score <= most_refused(turn, best) &&
         chances_of(score) <= chances_of(best) - least_refused_loss(turn) &&
         (turn.is_in_tables || !may_hide_slow_win(turn.position, score));
}

}  // namespace

int PuzzleTurn::most_answers() const {
  return kind == PuzzleKind::BetterMove && is_first ? kMostAnswers : 1;
}

int PuzzleTurn::lines_needed(std::span<const SearchResult> lines) const {
  if (lines.empty()) return 0;
  // The brief search may not see why the best move is so good.
  const Score best = std::max(lines.front().score, expected);
  if (std::ssize(lines) > most_answers()) {
    const Score last = lines[most_answers()].score;
    if (last > most_refused(*this, best) + kRoughError ||
        chances_of(last) > chances_of(best) - least_refused_loss(*this) + kRoughLoss)
      return 0;
  }
  return std::clamp(count_within(lines, best, kAcceptedLoss + kRoughLoss), 1, most_answers()) + 1;
}

int PuzzleTurn::answers_among(std::span<const SearchResult> lines) const {
  if (lines.empty()) return 0;
  const Score best = lines.front().score;
  if (best < (kind == PuzzleKind::OnlyWin ? kWon : kNotLost) ||
      (is_win(best) && best < mate_in(2 * kLongestPuzzleMate - 1)))
    return 0;
  // Another engine may ignore `searchmoves`, and then has only one line.
  if (lines.size() == 1) return !is_first && MoveList(position).size() == 1 ? 1 : 0;
  // The task is the shortest mate, and on the last move any mate will do.
  if (continues_mate()) return best == mate_in(1) || lines[1].score < best ? 1 : 0;
  const int answers = count_within(lines, best, is_win(best) ? 0 : kAcceptedLoss);
  if (answers > 1 && best > kMostShared && !is_win(best)) return 0;
  return answers <= most_answers() && answers < std::ssize(lines) &&
                 is_clearly_wrong(*this, lines[answers].score, best)
             ? answers
             : 0;
}

bool PuzzleTurn::needs_recheck(Score score, int rank, Score best) const {
  if (continues_mate()) return false;
  return !bears_out(/*is_answer=*/false, score, best) ||
         (rank < kRecheckedMoves && chances_of(best) - chances_of(score) < kHopelessLoss);
}

bool PuzzleTurn::bears_out(bool is_answer, Score score, Score best) const {
  const double loss = chances_of(best) - chances_of(score);
  if (is_answer) return std::abs(loss) <= kAcceptedLoss + kRecheckLoss / 2;
  return loss >= least_refused_loss(*this) - kRecheckLoss &&
         score <= most_refused(*this, best) + kRecheckError;
}

bool PuzzleTurn::overturns_solution(Score best) const {
  if (is_first) return false;
  if (is_win(best) || is_win(expected)) return best != expected;
  return kind == PuzzleKind::OnlyWin ? best < kWon - kRoughError
                                     : chances_of(best) < chances_of(expected) - kRefusedLoss;
}

bool may_have_better_move(Score before, Score after) {
  return before >= kNotLost - kRoughError && after <= kMostRefusedBesideMate + kRoughError;
}

bool may_have_only_win(Score before, Score after) {
  return before < kWon / 2 && after >= kWon - kNotWon;
}

}  // namespace warpmate
