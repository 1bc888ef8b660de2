// The last two plies of a perft. Most moves are idle: they touch nothing that the opponent's
// replies depend on, so all of them have as many replies as passing would. Only the others are
// made.
#pragma once

#include <cstdint>

#include "warpmate/chess/movegen.hpp"
#include "warpmate/perft/replies.hpp"

namespace warpmate {

/// Where a quiet move must start or end if it is to change the opponent's replies. It errs on the
/// side of too many squares.
class Influence {
 public:
  WM_HD explicit Influence(const Position& position) {
    using namespace compass;
    const Color them = opponent(position.side_to_move());
    const Bitboard theirs = position.theirs();
    const Square king = position.king(them);
    const Bitboard pawns = position.pawns() & theirs;
    const Bitboard step = advanced(pawns, them);
    const Bitboard leap =
        advanced(step & ~position.occupied(), them) & rank_squares(3 + index_of(them));

    // The squares on which it matters whether we attack them.
    Bitboard zone = bit(king) | (king_attacks(king) & ~theirs);
    any_man_ = step | leap | beside(step);
    for (Bitboard rooks = position.castling_rooks() & theirs; rooks != 0;) {
      const CastlingPath path(Move::castling(king, pop_square(rooks)));
      if ((path.empty & theirs) != 0) continue;
      zone |= path.safe;
      any_man_ |= path.empty;
    }
    any_man_ |= zone;

    const Bitboard straight = position.straight_sliders();
    const Bitboard diagonal = position.diagonal_sliders();
    straight_ = trace<kEast>(position, zone, straight) | trace<kNorth>(position, zone, straight);
    diagonal_ =
        trace<kNorthEast>(position, zone, diagonal) | trace<kNorthWest>(position, zone, diagonal);
    trace_pins(position, king);
    knight_ = knight_leaps(zone);
    king_ = widened(zone);
    pawn_ = pawn_attacks(zone, them);
  }

  [[nodiscard]] WM_HD Bitboard of(PieceType type) const {
    Bitboard squares = any_man_;
    if (type == PieceType::Pawn) squares |= pawn_;
    if (type == PieceType::Knight) squares |= knight_;
    if (type == PieceType::King) squares |= king_;
    if (type == PieceType::Bishop || type == PieceType::Queen) squares |= diagonal_;
    if (type == PieceType::Rook || type == PieceType::Queen) squares |= straight_;
    return squares;
  }

 private:
  /// Any man can cut or open their sliders' rays, and ours on the way to the zone. Returns the
  /// squares from which a slider attacks the zone.
  template <int Step>
  WM_HD Bitboard trace(const Position& position, Bitboard zone, Bitboard sliders) {
    using compass::rays;
    const Bitboard empty = ~position.occupied();
    const Bitboard ours = sliders & position.ours();
    const Bitboard ahead = rays<Step>(zone, empty);
    const Bitboard behind = rays<-Step>(zone, empty);
    any_man_ |= rays<Step>(sliders ^ ours, empty) | rays<-Step>(sliders ^ ours, empty) |
                (ahead & rays<-Step>(ours, empty)) | (behind & rays<Step>(ours, empty));
    return ahead | behind;
  }

  /// A slider pins from behind their king's shields, and any man can make or break a pin.
  WM_HD void trace_pins(const Position& position, Square king) {
    const Bitboard occupied = position.occupied();
    const Bitboard seen = bishop_attacks(king, occupied) | rook_attacks(king, occupied);
    const Bitboard unshielded = occupied ^ (seen & position.theirs());
    diagonal_ |= bishop_attacks(king, unshielded);
    straight_ |= rook_attacks(king, unshielded);
    Bitboard aimed = position.ours() & ((diagonals_through(king) & position.diagonal_sliders()) |
                                        (straights_through(king) & position.straight_sliders()));
    while (aimed != 0) {
      const Bitboard gap = between(king, pop_square(aimed));
      if (count_bits(gap & occupied) <= 2) any_man_ |= gap;
    }
  }

  Bitboard any_man_, pawn_, knight_, king_, diagonal_, straight_;
};

/// Splits the moves of a position. Its depth-2 count is the replies to each edit, those to `pass()`
/// once for each idle move, and the en passant replies.
class TwoPlies {
 public:
  struct Rest {
    int idle_moves = 0;
    int en_passant_replies = 0;
  };

  WM_HD explicit TwoPlies(const Position& position)
      : position_(position), turn_(position.side_to_move() == Color::White ? 56 : 0) {}

  [[nodiscard]] WM_HD TurnedBoard board() const {
    TurnedBoard board{turned(position_.theirs()), {}, {}};
    for (int i = 0; i < 3; ++i) board.planes[i] = turned(position_.plane(i));
    const Square king = first_square(turned(position_.kings()) & board.replier);
    for (Bitboard rooks = turned(position_.castling_rooks()) & board.replier; rooks != 0;) {
      const Square rook = pop_square(rooks);
      const CastlingPath path(Move::castling(king, rook));
      board.castlings[1] = board.castlings[0];
      board.castlings[0] = {static_cast<std::uint8_t>(bit(rook)),
                            static_cast<std::uint8_t>(path.empty),
                            static_cast<std::uint8_t>(path.safe)};
    }
    return board;
  }

  [[nodiscard]] WM_HD std::uint32_t pass() const {
    const Square king = position_.king(position_.side_to_move());
    return edit(king, king, king, PieceType::King);
  }

  /// `reserve(n)` gives the place for n more edits, or null to drop them. Each has `label` above
  /// it.
  template <typename Reserve>
  WM_HD Rest list_edits(Reserve reserve, std::uint32_t label = 0) const {
    const Influence influence(position_);
    const MoveGenerator generator(Solo{}, position_, MoveKinds::All);
    const Color us = position_.side_to_move();
    // A pawn that leaps to one of these may be taken en passant.
    const Bitboard exposed =
        beside(position_.pawns() & position_.theirs()) & rank_squares(3 + index_of(us));
    Bitboard leaps = 0;
    Rest rest;
    generator.for_each_mover(kAllSquares, [&](PieceType type, Square from, Bitboard targets) {
      const bool promotes = type == PieceType::Pawn && (targets & kBackRanks) != 0;
      if (type == PieceType::Pawn && from.rank() == 1 + 5 * index_of(us))
        leaps |= targets & exposed;
      if (!promotes && !contains(influence.of(type), from)) {
        const Bitboard idle = targets & ~influence.of(type) & ~position_.occupied();
        rest.idle_moves += count_bits(idle);
        targets ^= idle;
      }
      if (targets == 0) return;
      std::uint32_t* next = reserve(count_bits(targets) * (promotes ? 4 : 1));
      if (next == nullptr) return;
      WM_ROLLED while (targets != 0) {
        const Square to = pop_square(targets);
        const auto add = [&](PieceType arriving) {
          *next++ = edit(from, to, from, arriving) | label;
        };
        add(promotes ? PieceType::Queen : type);
        if (!promotes) continue;
        add(PieceType::Rook);
        add(PieceType::Bishop);
        add(PieceType::Knight);
      }
    });
    generator.for_each_special_move(kAllSquares, [&](Move move) {
      if (std::uint32_t* next = reserve(1)) *next = special_edit(move) | label;
    });
    rest.en_passant_replies += en_passant_replies(leaps);
    return rest;
  }

 private:
  /// To the pawns that leap to these squares.
  [[nodiscard]] WM_HD int en_passant_replies(Bitboard leaps) const {
    const Color them = opponent(position_.side_to_move());
    int replies = 0;
    while (leaps != 0) {
      const Square to = pop_square(leaps);
      const Position next = position_.after(Move(to.ahead(them).ahead(them), to));
      if (next.has_en_passant())
        replies += count_bits(next.legal_en_passant(next.en_passant_square()));
    }
    return replies;
  }

  [[nodiscard]] WM_HD Bitboard turned(Bitboard set) const {
    return turn_ != 0 ? reverse_bytes(set) : set;
  }

  [[nodiscard]] WM_HD std::uint32_t edit(Square from, Square to, Square cleared,
                                         PieceType arriving) const {
    constexpr int kEachSquare = 1 | 1 << BoardEdit::kTo | 1 << BoardEdit::kCleared;
    return (from.index() | to.index() << BoardEdit::kTo | cleared.index() << BoardEdit::kCleared |
            index_of(arriving) << BoardEdit::kType) ^
           turn_ * kEachSquare;
  }

  [[nodiscard]] WM_HD std::uint32_t special_edit(Move move) const {
    if (move.is_en_passant()) {
      const Square victim(move.to().file(), move.from().rank());
      return edit(move.from(), move.to(), victim, PieceType::Pawn);
    }
    const int rook = (move.castled_rook().index() ^ turn_) - BoardEdit::kFirstRookSquare;
    return edit(move.from(), move.castled_king(), move.to(), PieceType::King) |
           1U << (BoardEdit::kRook + rook);
  }

  const Position& position_;
  int turn_;  // what turns a square's number
};

}  // namespace warpmate
