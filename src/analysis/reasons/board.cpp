#include "board.hpp"

#include <algorithm>
#include <array>

namespace warpmate {
namespace {

using enum PieceType;

int value_gained(const Position& position, Move move) {
  if (move.is_castling()) return 0;
  if (move.is_en_passant()) return 1;
  return value_on(position, move.to()) +
         (move.is_promotion() ? material_value(move.promoted_to()) - 1 : 0);
}

int gain_on(const Position& position, Square square) {
  const Move capture = cheapest_capture(position, square);
  return capture.is_null() ? 0 : std::max(0, exchange_gain(position, capture));
}

/// Rules out most moves that give no check, without making them.
class CheckingSquares {
 public:
  explicit CheckingSquares(const Position& position) {
    const Color them = opponent(position.side_to_move());
    const Square king = position.king(them);
    for (const PieceType type : {Pawn, Knight, Bishop, Rook, Queen})
      by_type_[index_of(type)] = attacks_of({them, type}, king, position.occupied());
    const Bitboard aimed = (diagonals_through(king) & position.diagonal_sliders()) |
                           (straights_through(king) & position.straight_sliders());
    for (const Square slider : Squares(aimed & position.ours())) in_line_ |= between(king, slider);
  }

  [[nodiscard]] bool may_check(const Position& position, Move move) const {
    return contains(by_type_[index_of(position.type_on(move.from()))], move.to()) ||
           contains(in_line_, move.from()) || move.is_promotion() || move.is_castling() ||
           move.is_en_passant();
  }

 private:
  std::array<Bitboard, index_of(Queen) + 1> by_type_{};
  Bitboard in_line_ = 0;
};

}  // namespace

int material_lead(const Position& position, Color color) {
  int lead = 0;
  for (const PieceType type : {Pawn, Knight, Bishop, Rook, Queen}) {
    lead += material_value(type) * (count_bits(position.men(color, type)) -
                                    count_bits(position.men(opponent(color), type)));
  }
  return lead;
}

bool is_defended(const Position& position, Square square) {
  const Color owner = position.piece_on(square).color();
  const Bitboard blockers = position.occupied() & ~attackers(position, square, opponent(owner));
  return (position.attackers_of(square, blockers) & position.men(owner)) != 0;
}

bool is_worth_attacking(const Position& position, Square target, int attacker_value) {
  return position.type_on(target) == King || value_on(position, target) > attacker_value ||
         !is_defended(position, target);
}

Move cheapest_capture(const Position& position, Square square) {
  const Color us = position.side_to_move();
  if (!contains(position.theirs() & ~position.kings(), square)) return Move{};
  for (Bitboard rest = attackers(position, square, us); rest != 0;) {
    Bitboard cheapest = rest;
    const bool promotes = keep_cheapest(position, cheapest) == Pawn && contains(kBackRanks, square);
    const Square from = first_square(cheapest);
    const Move move = promotes ? Move::promotion(from, square, Queen) : Move(from, square);
    const Position next = position.after(move);
    if (attackers(next, next.king(us), opponent(us)) == 0) return move;
    rest ^= bit(from);
  }
  return Move{};
}

int exchange_gain(const Position& position, Move move) {
  if (move.is_castling()) return 0;
  return value_gained(position, move) - gain_on(position.after(move), move.to());
}

int threat_to(const Position& position, Square square) {
  return gain_on(contains(position.ours(), square) ? position.after_null_move() : position, square);
}

Bitboard threatened_men(const Position& position, Color color) {
  if (position.side_to_move() == color && is_in_check(position)) return 0;
  const Position turn = position.side_to_move() == color ? position.after_null_move() : position;
  Bitboard attacked = 0;
  for (const Square square : Squares(turn.ours())) attacked |= attacks_from(turn, square);
  Bitboard men = 0;
  for (const Square square : Squares(attacked & turn.theirs())) {
    if (gain_on(turn, square) > 0) men |= bit(square);
  }
  return men;
}

int largest_threat(const Position& position, Color color) {
  int most = 0;
  for (const Square man : Squares(threatened_men(position, color)))
    most = std::max(most, threat_to(position, man));
  return most;
}

Move mate_threat(const Position& position) {
  if (is_in_check(position)) return Move{};
  const Position passed = position.after_null_move();
  const CheckingSquares checks(passed);
  for (const Move move : MoveList(passed)) {
    if (!checks.may_check(passed, move)) continue;
    const Position next = passed.after(move);
    if (is_in_check(next) && !has_legal_move(next)) return move;
  }
  return Move{};
}

std::optional<Pin> pin_of(const Position& position, Square square) {
  const Color owner = position.piece_on(square).color();
  std::optional<Pin> found;
  for (const Square pinner : Squares(attackers(position, square, opponent(owner)) &
                                     sliders_of(position, opponent(owner)))) {
    const Bitboard behind =
        attacks_of(position.piece_on(pinner), pinner, position.occupied() ^ bit(square)) &
        ~attacks_from(position, pinner) & position.men(owner);
    if (behind == 0) continue;
    const Square shielded = first_square(behind);
    if (position.type_on(shielded) == King) return Pin{pinner, shielded};
    if (value_on(position, shielded) > value_on(position, square) &&
        is_worth_attacking(position, shielded, value_on(position, pinner)))
      found = Pin{pinner, shielded};
  }
  return found;
}

Bitboard ahead_of(Bitboard squares, Color color) {
  Bitboard ahead = 0;
  for (Bitboard step = advanced(squares, color); step != 0; step = advanced(step, color))
    ahead |= step;
  return ahead;
}

Bitboard passed_pawns(const Position& position, Color color) {
  const Bitboard theirs = position.men(opponent(color), Pawn);
  return position.men(color, Pawn) & ~ahead_of(position.pawns() | beside(theirs), opponent(color));
}

bool is_ending(const Position& position) {
  const int most = std::max(count_bits(pieces_of(position, Color::White)),
                            count_bits(pieces_of(position, Color::Black)));
  return most <= (position.queens() == 0 ? 2 : 1);
}

Man man_on(const Position& position, Square square) {
  const Piece piece = position.piece_on(square);
  return {piece.type(), square,
          piece.type() == King ||
              (piece.type() == Queen && !has_several(position.men(piece.color(), Queen)))};
}

}  // namespace warpmate
