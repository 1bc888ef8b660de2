// A position, and what a move does to it.
#pragma once

#include <cstdint>

#include "warpmate/base/assert.hpp"
#include "warpmate/chess/attacks.hpp"
#include "warpmate/chess/keys.hpp"

namespace warpmate {

/// The men that a move takes off squares and puts on squares.
struct BoardChange {
  Placement lifted;    // the mover
  Placement dropped;   // the mover, or what it promotes to
  Placement removed;   // a captured man or the castling rook, if any
  Placement restored;  // the castling rook, if any

  /// Lifts and drops the same man, so that code for moves also serves where nothing moves.
  WM_HD static constexpr BoardChange nothing() {
    const Placement any(Piece(Color::White, PieceType::Pawn), Square(0));
    return {any, any, Placement::none(), Placement::none()};
  }
};

/// A value of 48 bytes, small enough for a GPU thread's registers: moves copy it, and nothing is
/// ever unmade. `Position{}` is an empty board. Queries about kings and moves need one king a
/// side, no pawn on a back rank, and the side not to move out of check.
class alignas(16) Position {
 public:
  /// The largest halfmove clock and move number to start from; the longest game still fits.
  static constexpr int kMaxCounter = 32767;

  WM_HD static Position start();

  // The men.
  [[nodiscard]] WM_HD Bitboard occupied() const { return stepping_ | diagonal_ | straight_; }
  [[nodiscard]] WM_HD Bitboard men(Color color) const {
    return color == Color::Black ? black_ : occupied() ^ black_;
  }
  [[nodiscard]] WM_HD Bitboard ours() const { return men(side_to_move()); }
  [[nodiscard]] WM_HD Bitboard theirs() const { return occupied() ^ ours(); }
  [[nodiscard]] WM_HD Bitboard pawns() const { return stepping_ & ~diagonal_ & ~straight_; }
  [[nodiscard]] WM_HD Bitboard knights() const { return stepping_ & diagonal_; }
  [[nodiscard]] WM_HD Bitboard bishops() const { return diagonal_ & ~stepping_ & ~straight_; }
  [[nodiscard]] WM_HD Bitboard rooks() const { return straight_ & ~stepping_ & ~diagonal_; }
  [[nodiscard]] WM_HD Bitboard queens() const { return diagonal_ & straight_; }
  [[nodiscard]] WM_HD Bitboard kings() const { return stepping_ & straight_; }
  [[nodiscard]] WM_HD Bitboard diagonal_sliders() const { return diagonal_ & ~stepping_; }
  [[nodiscard]] WM_HD Bitboard straight_sliders() const { return straight_ & ~stepping_; }
  [[nodiscard]] WM_HD Bitboard men(PieceType type) const {
    const int code = index_of(type);
    return ((code & 1) != 0 ? stepping_ : ~stepping_) & ((code & 2) != 0 ? diagonal_ : ~diagonal_) &
           ((code & 4) != 0 ? straight_ : ~straight_);
  }
  [[nodiscard]] WM_HD Bitboard men(Color color, PieceType type) const {
    return men(color) & men(type);
  }
  /// The men whose PieceType has this one of its three bits.
  [[nodiscard]] WM_HD Bitboard plane(int index) const {
    return index == 0 ? stepping_ : index == 1 ? diagonal_ : straight_;
  }
  [[nodiscard]] WM_HD Square king(Color color) const { return first_square(kings() & men(color)); }
  [[nodiscard]] WM_HD PieceType type_on(Square square) const {
    const auto bit_of = [at = square.index()](Bitboard plane) {
      return static_cast<std::uint32_t>(plane >> at) & 1;
    };
    return static_cast<PieceType>(bit_of(stepping_) + 2 * bit_of(diagonal_) +
                                  4 * bit_of(straight_));
  }
  /// Its type is None on an empty square.
  [[nodiscard]] WM_HD Piece piece_on(Square square) const {
    return {contains(black_, square) ? Color::Black : Color::White, type_on(square)};
  }

  // The rest of a FEN.
  [[nodiscard]] WM_HD Color side_to_move() const { return static_cast<Color>(state_ >> 31); }
  /// The rooks, of both colours, that may still castle.
  [[nodiscard]] WM_HD Bitboard castling_rooks() const {
    return (state_ & 0xFF) | Bitboard{state_ & 0xFF00} << 48;
  }
  /// True only when the capture is legal, as the repetition rule needs.
  [[nodiscard]] WM_HD bool has_en_passant() const { return (state_ & kEnPassantBits) != 0; }
  [[nodiscard]] WM_HD Square en_passant_square() const {
    return Square(static_cast<int>((state_ & kEnPassantBits) >> 16));
  }
  [[nodiscard]] WM_HD int halfmove_clock() const { return static_cast<int>(counters_ & 0xFFFF); }
  [[nodiscard]] WM_HD int move_number() const { return static_cast<int>(counters_ >> 16) + 1; }
  /// Equal for positions that the repetition rule counts as the same.
  [[nodiscard]] WM_HD Key key() const { return key_; }

  /// Equal in all but the counters.
  [[nodiscard]] WM_HD bool repeats(const Position& other) const {
    return black_ == other.black_ && stepping_ == other.stepping_ && diagonal_ == other.diagonal_ &&
           straight_ == other.straight_ && state_ == other.state_;
  }

  /// The squares that do not hold the same in both.
  [[nodiscard]] WM_HD Bitboard differences(const Position& other) const {
    return (black_ ^ other.black_) | (stepping_ ^ other.stepping_) | (diagonal_ ^ other.diagonal_) |
           (straight_ ^ other.straight_);
  }

  /// The men of both colours that would attack `square` if only `blockers` stopped sliders.
  [[nodiscard]] WM_HD Bitboard attackers_of(Square square, Bitboard blockers) const {
    return (pawn_attacks(bit(square), Color::White) & pawns() & black_) |
           (pawn_attacks(bit(square), Color::Black) & pawns() & ~black_) |
           (knight_attacks(square) & knights()) | (king_attacks(square) & kings()) |
           (bishop_attacks(square, blockers) & diagonal_sliders()) |
           (rook_attacks(square, blockers) & straight_sliders());
  }

  /// The pawns that may legally capture en passant on `target`, which a pawn has just crossed.
  [[nodiscard]] WM_HD Bitboard legal_en_passant(Square target) const;

  [[nodiscard]] WM_HD bool is_capture(Move move) const {
    return contains(theirs(), move.to()) || move.is_en_passant();
  }

  /// The position after a legal move.
  [[nodiscard]] WM_HD Position after(Move move, BoardChange& change) const;
  [[nodiscard]] WM_HD Position after(Move move) const {
    BoardChange unused;
    return after(move, unused);
  }
  /// The position with the other side to move; the mover must not be in check.
  [[nodiscard]] WM_HD Position after_null_move() const {
    Position next = *this;
    next.set_rights(state_ & kCastlingBits);
    next.pass_turn(false);
    return next;
  }

  // Setting up, in this order: men, side, castling, en passant, counters.
  /// `square` must be empty.
  WM_HD void put(Piece piece, Square square) { drop(piece, square); }
  WM_HD void set_side_to_move(Color color) {
    if (color == side_to_move()) return;
    state_ ^= kBlackToMoveBit;
    key_ ^= kBlackToMoveKey;
  }
  /// Each rook must share its back rank with its king, at most one on either side of it.
  WM_HD void set_castling_rooks(Bitboard rooks) {
    set_rights((state_ & kEnPassantBits) | castling_bits(rooks));
  }
  /// Records `target`, which a pawn has just crossed, if capturing there is legal.
  WM_HD void offer_en_passant(Square target) {
    if (legal_en_passant(target) != 0) set_rights((state_ & kCastlingBits) | target.index() << 16);
  }
  WM_HD void set_counters(int halfmove_clock, int move_number) {
    counters_ = static_cast<std::uint32_t>(halfmove_clock) |
                static_cast<std::uint32_t>(move_number - 1) << 16;
  }

  /// Changes nothing, but nvcc cannot move work on the position to before this call.
  WM_HD void make_opaque() {
    black_ = opaque_bits(black_);
    stepping_ = opaque_bits(stepping_);
    state_ = opaque(static_cast<int>(state_));
  }

  bool operator==(const Position&) const = default;

 private:
  static constexpr std::uint32_t kCastlingBits = 0xFFFF;  // a byte of rook files for each colour
  static constexpr std::uint32_t kEnPassantBits = 63U << 16;
  static constexpr std::uint32_t kBlackToMoveBit = 1U << 31;

  WM_HD static std::uint32_t castling_bits(Bitboard squares) {
    return static_cast<std::uint32_t>((squares & 0xFF) | (squares >> 48 & 0xFF00));
  }

  /// The square must be empty.
  WM_HD Placement drop(Piece piece, Square square) {
    WM_ASSERT(!contains(occupied(), square));
    const int code = index_of(piece.type());
    const Bitboard at = bit(square);
    stepping_ += at * static_cast<std::uint32_t>(opaque(code & 1));
    diagonal_ += at * static_cast<std::uint32_t>(opaque(code >> 1 & 1));
    straight_ += at * static_cast<std::uint32_t>(opaque(code >> 2));
    black_ += at * static_cast<std::uint32_t>(opaque(index_of(piece.color())));
    return toggle_key(piece, square);
  }

  /// It leaves the key to the caller.
  WM_HD void empty(Bitboard squares) {
    stepping_ &= ~squares;
    diagonal_ &= ~squares;
    straight_ &= ~squares;
    black_ &= ~squares;
  }

  WM_HD Placement toggle_key(Piece piece, Square square) {
    const Placement placement(piece, square);
    key_ ^= key_of(placement);
    return placement;
  }

  WM_HD void set_rights(std::uint32_t rights) {
    const std::uint32_t old_rights = state_ & ~kBlackToMoveBit;
    if (rights == old_rights) return;
    key_ ^= key_of_rights(old_rights) ^ key_of_rights(rights);
    state_ ^= old_rights ^ rights;
  }

  WM_HD void pass_turn(bool resets_clock) {
    counters_ = (resets_clock ? counters_ & 0xFFFF0000 : counters_ + 1) + (state_ >> 31 << 16);
    state_ ^= kBlackToMoveBit;
    key_ ^= kBlackToMoveKey;
  }

  Bitboard black_;
  Bitboard stepping_, diagonal_, straight_;  // the three bits of each square's PieceType
  Key key_;
  std::uint32_t state_;     // castling, en passant and the side to move
  std::uint32_t counters_;  // the halfmove clock, and above it the move number less one
};
static_assert(sizeof(Position) == 48);

WM_HD Position Position::start() {
  using enum PieceType;
  constexpr Array<PieceType, 8> kOfficers{
      {Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook}};
  Position position{};
  for (int file = 0; file < 8; ++file) {
    position.put({Color::White, kOfficers[file]}, {file, 0});
    position.put({Color::White, Pawn}, {file, 1});
    position.put({Color::Black, Pawn}, {file, 6});
    position.put({Color::Black, kOfficers[file]}, {file, 7});
  }
  position.set_castling_rooks(position.rooks());
  return position;
}

WM_HD Bitboard Position::legal_en_passant(Square target) const {
  const Color us = side_to_move();
  const Bitboard victim = bit(target.ahead(opponent(us)));
  Bitboard legal = 0;
  // Two men leave one rank at once, which no pin describes, so try each capture.
  for (Bitboard capturers = beside(victim) & pawns() & ours(); capturers != 0;) {
    const Bitboard capturer = bit(pop_square(capturers));
    const Bitboard blockers = occupied() ^ capturer ^ victim ^ bit(target);
    if ((attackers_of(king(us), blockers) & theirs() & ~victim) == 0) legal |= capturer;
  }
  return legal;
}

WM_HD Position Position::after(Move move, BoardChange& change) const {
  const Color us = side_to_move();
  const Square from = move.from();
  const PieceType mover = type_on(from);
  WM_ASSERT(contains(ours(), from) && !contains(kings(), move.to()));
  Piece arriving(us, mover);
  Square arrival = move.to();
  Square taken_from = move.to();
  Piece taken(opponent(us), type_on(taken_from));

  Position next = *this;
  next.empty(bit(from) | bit(move.to()));
  change.restored = Placement::none();
  if (!move.is_plain()) [[unlikely]] {
    if (move.is_castling()) {
      taken = Piece(us, PieceType::Rook);
      arrival = move.castled_king();
      change.restored = next.drop(taken, move.castled_rook());
    } else if (move.is_en_passant()) {
      taken = Piece(opponent(us), PieceType::Pawn);
      taken_from = arrival.ahead(opponent(us));
      next.empty(bit(taken_from));
    } else {
      arriving = Piece(us, move.promoted_to());
    }
  }
  const bool takes = taken.type() != PieceType::None;
  change.removed = takes ? next.toggle_key(taken, taken_from) : Placement::none();
  change.lifted = next.toggle_key(Piece(us, mover), from);
  change.dropped = next.drop(arriving, arrival);

  if ((state_ & ~kBlackToMoveBit) != 0) {
    std::uint32_t lost = castling_bits(bit(from) | bit(move.to()));
    if (mover == PieceType::King) lost |= 0xFFU << (8 * index_of(us));
    next.set_rights(state_ & kCastlingBits & ~lost);
  }
  next.pass_turn((mover == PieceType::Pawn) | (takes & !change.restored.exists()));
  if (mover == PieceType::Pawn && (from.index() ^ arrival.index()) == 16) [[unlikely]] {
    next.offer_en_passant(from.ahead(us));
  }
  return next;
}

}  // namespace warpmate
