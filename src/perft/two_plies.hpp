// The last two plies of a perft. Most moves are idle: they touch nothing that the opponent's
// replies depend on, so all of them have as many replies as passing would. Only the others are
// made, and most of those need only a count of mobility.
#pragma once

#include <cstdint>

#include "perft/relevant_squares.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {

/// Moves of one man, or of the pawns in one direction, as the squares that they go to.
struct EditSet {
  Bitboard targets;
  /// The others leave the opponent's king as it is after a pass, and no man pinned.
  Bitboard near_king;
  std::uint32_t base;
  std::uint32_t factor;

  [[nodiscard]] WM_HD std::uint32_t edit(int to) const { return base + to * factor; }
};

/// Splits the moves of a position. Its depth-2 count is the replies to each edit, those to `pass()`
/// once for each idle move, and the en passant replies. A property test holds it to the rules core.
class TwoPlies {
 public:
  struct Rest {
    int idle_moves = 0;
    int en_passant_replies = 0;
  };

  WM_HD explicit TwoPlies(const Position& position) : position_(position) {
    board_.replier = turned(position.theirs());
    for (int i = 0; i < 3; ++i) board_.planes[i] = turned(position.plane(i));
    king_ = first_square(board_.kings() & ~board_.replier);
    const Square their_king = first_square(board_.kings() & board_.replier);
    for (Bitboard rooks = turned(position.castling_rooks()) & rank_squares(0); rooks != 0;) {
      const Square rook = pop_square(rooks);
      const CastlingPath path(Move::castling(their_king, rook));
      // No move of ours takes a man of theirs out of the way.
      if ((path.empty & board_.replier) != 0) continue;
      board_.castlings[1] = board_.castlings[0];
      board_.castlings[0] = {static_cast<std::uint8_t>(bit(rook)),
                             static_cast<std::uint8_t>(path.empty),
                             static_cast<std::uint8_t>(path.safe)};
    }
  }

  [[nodiscard]] WM_HD TurnedBoard board() const { return board_; }
  [[nodiscard]] WM_HD std::uint32_t pass() const {
    return edits_of(PieceType::King, king_, king_).edit(king_.index());
  }

  /// Calls `add(EditSet)` with all moves but the idle ones. Some of the sets are empty.
  template <typename Add, typename Tracer = LineByLine>
  WM_HD Rest list_edit_sets(Add add, Tracer tracer = {}) const {
    Lister<Add> lister(*this, add, tracer);
    lister.add_pawn_moves();
    lister.add_piece_moves();
    lister.add_king_moves();
    return lister.rest;
  }

  /// `reserve(n)` gives the place for n more edits, or null to drop them. Each has `label` above
  /// it.
  template <typename Reserve>
  WM_HD Rest list_edits(Reserve reserve, std::uint32_t label = 0) const {
    return list_edit_sets([&](EditSet set) {
      std::uint32_t* next = reserve(count_bits(set.targets));
      while (next != nullptr && set.targets != 0) {
        *next++ = set.edit(pop_square(set.targets).index()) | label;
      }
    });
  }

  /// From the position's squares to the board's, or back.
  [[nodiscard]] WM_HD Bitboard turned(Bitboard set) const {
    return position_.side_to_move() == Color::White ? reverse_bytes(set) : set;
  }

 private:
  template <typename Add>
  class Lister;

  WM_HD static EditSet edits_of(PieceType arriving, Square from, Square cleared,
                                Bitboard targets = 0) {
    const std::uint32_t base = from.index() + (cleared.index() << BoardEdit::kCleared) +
                               (index_of(arriving) << BoardEdit::kType);
    return {targets, targets, base, 1U << BoardEdit::kTo};
  }

  [[nodiscard]] WM_HD Square turned(Square square) const {
    return Square(square.index() ^ (position_.side_to_move() == Color::White ? 56 : 0));
  }

  const Position& position_;
  TurnedBoard board_{};
  Square king_;  // ours
};

/// Works on the turned board, where our pawns go down.
template <typename Add>
class TwoPlies::Lister {
 public:
  template <typename Tracer>
  WM_HD Lister(const TwoPlies& plies, Add& add, Tracer tracer)
      : plies_(plies),
        board_(plies.board_),
        add_(add),
        relevant_(board_, tracer),
        king_(plies.king_) {
    const KingSafety safety = king_safety(plies.position_);
    pinned_ = plies.turned(safety.pinned);
    attacked_ = relevant_.attacked();
    allowed_ = ~board_.mover();
    for (Bitboard checkers = plies.turned(safety.checkers); checkers != 0;) {
      const Square checker = pop_square(checkers);
      allowed_ &= bit(checker) | between(king_, checker);
      // A slider attacks through the king.
      if (!contains(board_.planes[0], checker))
        attacked_ |= line_through(king_, checker) & ~bit(checker);
    }
  }

  WM_HD void add_pawn_moves() {
    using namespace compass;
    const detail::Lines& lines = detail::attack_tables().lines[king_.index()];
    const Bitboard pawns = board_.pawns() & ~board_.replier;
    const auto along = [&](Bitboard line) { return pawns & (~pinned_ | line); };
    const Bitboard empty = ~board_.occupied();
    const Bitboard steps = along(lines.file) >> 8 & empty;
    const Bitboard leaps = steps >> 8 & empty & rank_squares(4) & allowed_;
    const Bitboard victims = board_.replier & allowed_;
    add_pawns<-kNorth>(steps & allowed_);
    add_pawns<-2 * kNorth>(leaps);
    add_pawns<-kNorthEast>(stepped<-kNorthEast>(along(lines.diagonal)) & victims);
    add_pawns<-kNorthWest>(stepped<-kNorthWest>(along(lines.antidiagonal)) & victims);
    count_en_passant_replies(leaps);

    const Position& position = plies_.position_;
    if (!position.has_en_passant()) return;
    const Square to = plies_.turned(position.en_passant_square());
    for (Bitboard capturers = position.legal_en_passant(position.en_passant_square());
         capturers != 0;) {
      add_(edits_of(PieceType::Pawn, plies_.turned(pop_square(capturers)), to.ahead(Color::White),
                    bit(to)));
    }
  }

  WM_HD void add_piece_moves() {
    const Bitboard diagonal = board_.diagonal_sliders();
    const Bitboard straight = board_.straight_sliders();
    add_pieces<PieceType::Knight>(board_.knights() & ~pinned_);
    add_pieces<PieceType::Bishop>(diagonal & ~straight);
    add_pieces<PieceType::Rook>(straight & ~diagonal);
    add_pieces<PieceType::Queen>(diagonal & straight);
  }

  WM_HD void add_king_moves() {
    add_man(PieceType::King, king_, king_attacks(king_) & ~board_.mover() & ~attacked_);
    for (Bitboard rooks = plies_.turned(plies_.position_.castling_rooks()) & rank_squares(7);
         rooks != 0;) {
      const Move move = Move::castling(king_, pop_square(rooks));
      const CastlingPath path(move);
      if (((path.empty & board_.occupied()) | (path.safe & attacked_) |
           (bit(move.to()) & pinned_)) != 0)
        continue;
      EditSet set = edits_of(PieceType::King, king_, move.to(), bit(move.castled_king()));
      set.base |=
          1U << (BoardEdit::kRook + move.castled_rook().index() - BoardEdit::kFirstRookSquare);
      add_(set);
    }
  }

  Rest rest;

 private:
  /// A move to one of `near_king` or of `mobility` is kept, and any other is idle.
  WM_HD void add_unless_idle(EditSet set, Bitboard near_king, Bitboard mobility) {
    rest.idle_moves += count_bits(set.targets & ~near_king & ~mobility);
    set.near_king &= near_king;
    set.targets &= near_king | mobility;
    add_(set);
  }

  WM_HD void add_man(PieceType type, Square from, Bitboard targets) {
    const auto all_if_from = [&](Bitboard set) { return contains(set, from) ? kAllSquares : set; };
    add_unless_idle(edits_of(type, from, from, targets), all_if_from(relevant_.for_king(type)),
                    all_if_from(relevant_.for_mobility()));
  }

  template <PieceType Type>
  WM_HD void add_pieces(Bitboard men) {
    WM_ROLLED for (men &= ~board_.replier; men != 0;) {
      const Square from = pop_square(men);
      Bitboard targets = attacks_of(Piece(Color::Black, Type), from, board_.occupied()) & allowed_;
      if (Type != PieceType::Knight && contains(pinned_, from))
        targets &= line_through(king_, from);
      add_man(Type, from, targets);
    }
  }

  template <int Step>
  WM_HD void add_pawns(Bitboard targets) {
    const auto edits = [](PieceType arriving, Bitboard squares) {
      EditSet set = edits_of(arriving, Square(-Step), Square(-Step), squares);
      set.factor += 1 + (1U << BoardEdit::kCleared);
      return set;
    };
    const auto at_either_end = [](Bitboard set) { return set | compass::shifted<Step>(set); };
    add_unless_idle(edits(PieceType::Pawn, targets & ~rank_squares(0)),
                    at_either_end(relevant_.for_king(PieceType::Pawn)),
                    at_either_end(relevant_.for_mobility()));
    if ((targets & rank_squares(0)) == 0) return;
    WM_ROLLED for (int code = index_of(PieceType::Bishop); code <= index_of(PieceType::Queen);
                   ++code) {
      const auto type = static_cast<PieceType>(code);
      if (type != PieceType::King) add_(edits(type, targets & rank_squares(0)));
    }
  }

  /// To the pawns that leap to these squares.
  WM_HD void count_en_passant_replies(Bitboard leaps) {
    const Bitboard capturers = board_.pawns() & board_.replier;
    // Only a line to their king that the leap or the capture clears can make it illegal.
    const Bitboard lines = relevant_.pin_lines();
    Bitboard doubtful = leaps & beside(capturers) & (lines >> 16 | beside(capturers & lines));
    leaps ^= doubtful;
    rest.en_passant_replies = count_bits(compass::stepped<compass::kEast>(leaps) & capturers) +
                              count_bits(compass::stepped<-compass::kEast>(leaps) & capturers);
    while (doubtful != 0) {
      const Square to = pop_square(doubtful);
      const Position next =
          plies_.position_.after(Move(plies_.turned(Square(to.index() + 16)), plies_.turned(to)));
      if (next.has_en_passant())
        rest.en_passant_replies += count_bits(next.legal_en_passant(next.en_passant_square()));
    }
  }

  const TwoPlies& plies_;
  const TurnedBoard& board_;
  Add& add_;
  RelevantSquares relevant_;
  Square king_;
  Bitboard pinned_, attacked_;
  Bitboard allowed_;  // where a man other than the king may go
};

}  // namespace warpmate
