// Which moves can change the number of the opponent's replies, and in what way.
#pragma once

#include "perft/replies.hpp"
#include "warpmate/chess/attacks.hpp"

namespace warpmate {

/// What the sliders have to do with some squares near the king, along one kind of line or all.
template <typename Bits>
struct LineTrace {
  Bits sources;   // from where a slider attacks those squares
  Bits attacked;  // by the side that will reply
  Bits crossed;   // by the other side's sliders on their way to those squares
};

/// `Line` fills from a set of squares both ways, as `OneLine` does. `Bits` may have a lane for each
/// kind of line.
template <typename Line, typename Bits>
WM_HD LineTrace<Bits> trace_line(const TurnedBoard& board, Bits zone, Bits sliders) {
  const Line line{~board.occupied()};
  const Bits theirs = sliders & board.replier;
  const Bits ours = sliders & ~board.replier;
  const Bits ahead = line.ahead(zone);
  const Bits behind = line.behind(zone);
  return {ahead | behind, line.ahead(theirs) | line.behind(theirs),
          (ahead & line.behind(ours)) | (behind & line.ahead(ours))};
}

template <int Step>
struct OneLine {
  Bitboard empty;

  [[nodiscard]] WM_HD Bitboard ahead(Bitboard set) const { return compass::rays<Step>(set, empty); }
  [[nodiscard]] WM_HD Bitboard behind(Bitboard set) const {
    return compass::rays<-Step>(set, empty);
  }
};

/// The traces of all four kinds of line, with `sources` apart for bishops and rooks.
struct BoardTrace {
  Bitboard straight, diagonal, attacked, crossed;
};

struct LineByLine {
  WM_HD static BoardTrace trace(const TurnedBoard& board, Bitboard zone) {
    using namespace compass;
    const auto rank = trace_line<OneLine<kEast>>(board, zone, board.straight_sliders());
    const auto file = trace_line<OneLine<kNorth>>(board, zone, board.straight_sliders());
    const auto rising = trace_line<OneLine<kNorthEast>>(board, zone, board.diagonal_sliders());
    const auto falling = trace_line<OneLine<kNorthWest>>(board, zone, board.diagonal_sliders());
    return {rank.sources | file.sources, rising.sources | falling.sources,
            rank.attacked | file.attacked | rising.attacked | falling.attacked,
            rank.crossed | file.crossed | rising.crossed | falling.crossed};
  }
};

/// The squares on which a move must start or end to matter. Each set errs on the side of too many.
/// "They" are the side that will reply, and "we" the side to move.
class RelevantSquares {
 public:
  template <typename Tracer>
  WM_HD RelevantSquares(const TurnedBoard& board, Tracer /*tracer*/) {
    using namespace compass;
    const Bitboard theirs = board.replier;
    const Square king = first_square(board.kings() & theirs);
    const Bitboard step = (board.pawns() & theirs) << 8;
    const Bitboard leap = (step & ~board.occupied()) << 8 & rank_squares(3);
    const Bitboard around = king_attacks(king);
    const TurnedBoard::Castling first = board.castlings[0];
    const TurnedBoard::Castling second = board.castlings[1];

    // The squares on which it matters whether we attack them.
    const Bitboard zone = bit(king) | (around & ~theirs) | first.safe | second.safe;
    any_man_ = zone | around | first.empty | second.empty | first.rook | second.rook;
    // Any man can cut or open their sliders' rays, and ours on the way to the zone.
    const BoardTrace lines = Tracer::trace(board, zone);
    any_man_ |= lines.crossed;
    attacked_ = beside(step) | lines.attacked;
    straight_ = lines.straight;
    diagonal_ = lines.diagonal;
    knight_ = knight_leaps(zone);
    king_ = widened(zone);
    pawn_ = pawn_captures<kNorth>(zone);
    mobility_ = attacked_ | step | leap | theirs;
    attacked_ |= around | knight_leaps(board.knights() & theirs);
    trace_pins(board, king);
  }

  /// For their king's moves and castling, for checks and for pins.
  [[nodiscard]] WM_HD Bitboard for_king(PieceType type) const {
    Bitboard squares = any_man_;
    if (type == PieceType::Pawn) squares |= pawn_;
    if (type == PieceType::Knight) squares |= knight_;
    if (type == PieceType::King) squares |= king_;
    if (type == PieceType::Bishop || type == PieceType::Queen) squares |= diagonal_;
    if (type == PieceType::Rook || type == PieceType::Queen) squares |= straight_;
    return squares;
  }
  /// For the moves of their other men.
  [[nodiscard]] WM_HD Bitboard for_mobility() const { return mobility_; }
  /// Between their king and each slider of ours that two men or fewer keep from it.
  [[nodiscard]] WM_HD Bitboard pin_lines() const { return pin_lines_; }
  /// What they attack, exactly.
  [[nodiscard]] WM_HD Bitboard attacked() const { return attacked_; }

 private:
  /// A slider pins from behind their king's shields, and any man can make or break a pin.
  WM_HD void trace_pins(const TurnedBoard& board, Square king) {
    const Bitboard occupied = board.occupied();
    const Bitboard seen = bishop_attacks(king, occupied) | rook_attacks(king, occupied);
    const Bitboard unshielded = occupied ^ (seen & board.replier);
    diagonal_ |= bishop_attacks(king, unshielded);
    straight_ |= rook_attacks(king, unshielded);
    Bitboard aimed = ~board.replier & ((diagonals_through(king) & board.diagonal_sliders()) |
                                       (straights_through(king) & board.straight_sliders()));
    while (aimed != 0) {
      const Bitboard gap = between(king, pop_square(aimed));
      if (count_bits(gap & occupied) <= 2) pin_lines_ |= gap;
      // A count of mobility knows no pins.
      if ((gap & unshielded) == 0) any_man_ |= mobility_;
    }
    any_man_ |= pin_lines_;
  }

  Bitboard any_man_, pawn_, knight_, king_, diagonal_, straight_;
  Bitboard mobility_, attacked_;
  Bitboard pin_lines_ = 0;
};

}  // namespace warpmate
