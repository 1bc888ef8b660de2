// What can be seen on one board: attacks, exchanges, pins and threats. Material is in pawns.
#pragma once

#include <optional>

#include "engine/exchange.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {

/// The squares of a set, for a range-based loop.
class Squares {
 public:
  explicit Squares(Bitboard set) : rest_(set) {}

  [[nodiscard]] Squares begin() const { return *this; }
  [[nodiscard]] static Squares end() { return Squares(0); }
  Square operator*() const { return first_square(rest_); }
  void operator++() { rest_ &= rest_ - 1; }
  bool operator==(const Squares&) const = default;

 private:
  Bitboard rest_;
};

inline int value_on(const Position& position, Square square) {
  return material_value(position.type_on(square));
}

inline Bitboard attackers(const Position& position, Square square, Color color) {
  return position.attackers_of(square, position.occupied()) & position.men(color);
}

inline Bitboard attacks_from(const Position& position, Square square) {
  return attacks_of(position.piece_on(square), square, position.occupied());
}

/// Knights, bishops, rooks and queens.
inline Bitboard pieces_of(const Position& position, Color color) {
  return position.men(color) & ~position.pawns() & ~position.kings();
}

inline Bitboard sliders_of(const Position& position, Color color) {
  return position.men(color) & (position.diagonal_sliders() | position.straight_sliders());
}

inline bool may_castle(const Position& position, Color color) {
  return (position.castling_rooks() & position.men(color)) != 0;
}

/// From 0 on that side's back rank.
inline int rank_from(Color color, Square square) { return square.rank() ^ back_rank(color); }

int material_lead(const Position& position, Color color);

/// Also by a man that would see it once an attacker had moved in.
bool is_defended(const Position& position, Square square);

/// Whether a man of that value would gain by taking the one on `target`, or gives check to it.
bool is_worth_attacking(const Position& position, Square target, int attacker_value);

/// The legal capture on that square by the cheapest man; null if there is none.
Move cheapest_capture(const Position& position, Square square);
/// What a legal move wins or loses, if both sides go on taking on its square while that pays.
int exchange_gain(const Position& position, Move move);
/// What the opponent of the man on that square would win by taking it, given the move. The owner
/// must not be in check.
int threat_to(const Position& position, Square square);
/// The men of that colour to which there is such a threat; none if it is in check.
Bitboard threatened_men(const Position& position, Color color);
/// The most that one of those threats would win.
int largest_threat(const Position& position, Color color);

/// The move with which the side that has just moved would mate, given another; or null.
Move mate_threat(const Position& position);

struct Pin {
  Square pinner;
  Square shielded;  // the king, or a dearer man that would be lost
};
std::optional<Pin> pin_of(const Position& position, Square square);

/// The squares in front of those, up to the edge, as the pawns of that colour move.
Bitboard ahead_of(Bitboard squares, Color color);
Bitboard passed_pawns(const Position& position, Color color);

/// No queens and at most two pieces a side, or one piece a side at most.
bool is_ending(const Position& position);

/// A piece or a pawn that a reason speaks of.
struct Man {
  PieceType type = PieceType::Pawn;
  Square square{};
  bool is_unique = false;  // a king, or its side's only queen

  bool operator==(const Man&) const = default;
};
Man man_on(const Position& position, Square square);

}  // namespace warpmate
