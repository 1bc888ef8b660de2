// Which moves can change the number of the opponent's replies, and in what way.
#pragma once

#include "perft/replies.hpp"
#include "warpmate/chess/attacks.hpp"

namespace warpmate {

/// The squares on which a move must start or end to matter. Each set errs on the side of too many.
/// "They" are the side that will reply, and "we" the side to move.
class RelevantSquares {
 public:
  WM_HD explicit RelevantSquares(const TurnedBoard& board) {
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
    attacked_ = beside(step);
    const Bitboard straight = board.straight_sliders();
    const Bitboard diagonal = board.diagonal_sliders();
    straight_ = trace<kEast>(board, zone, straight) | trace<kNorth>(board, zone, straight);
    diagonal_ = trace<kNorthEast>(board, zone, diagonal) | trace<kNorthWest>(board, zone, diagonal);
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
  /// Any man can cut or open their sliders' rays, and ours on the way to the zone. Returns the
  /// squares from which a slider attacks the zone.
  template <int Step>
  WM_HD Bitboard trace(const TurnedBoard& board, Bitboard zone, Bitboard sliders) {
    using compass::rays;
    const Bitboard empty = ~board.occupied();
    const Bitboard theirs = sliders & board.replier;
    const Bitboard ours = sliders & ~board.replier;
    const Bitboard ahead = rays<Step>(zone, empty);
    const Bitboard behind = rays<-Step>(zone, empty);
    attacked_ |= rays<Step>(theirs, empty) | rays<-Step>(theirs, empty);
    any_man_ |= (ahead & rays<-Step>(ours, empty)) | (behind & rays<Step>(ours, empty));
    return ahead | behind;
  }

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
