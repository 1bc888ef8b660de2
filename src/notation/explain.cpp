#include "notation/explain.hpp"

#include <fmt/format.h>

#include <vector>

#include "notation/names.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

std::string why_not_castling(const Position& position, Square king, bool kingside) {
  const Bitboard side = kingside ? 0 - bit(king) : bit(king) - 1;
  const Bitboard rook = position.castling_rooks() & position.ours() & side;
  if (rook == 0) return "the right to castle on that side is already lost";
  const CastlingPath path(Move::castling(king, first_square(rook)));
  if (const Bitboard men = path.empty & position.occupied(); men != 0) {
    return "castling is blocked by " + man_on(position, first_square(men));
  }
  if (is_in_check(position)) return "a king may not castle out of check";
  if (const Bitboard unsafe = path.safe & attacked_squares(Solo{}, position); unsafe != 0) {
    return "a castling king may not cross or reach " + square_name(first_square(unsafe)) +
           ", which is attacked";
  }
  if (contains(king_safety(position).pinned, first_square(rook))) {
    return "once the rook has moved, the castled king is in check";
  }
  return "castling is not written so";
}

/// Empty if a pawn can go there, pins and checks aside.
std::string why_not_pawn_move(const Position& position, Square from, Square to, bool promotes) {
  const Color us = position.side_to_move();
  if (contains(pawn_attacks(bit(from), us), to)) {
    const Square victim = to.ahead(opponent(us));
    if (!contains(position.theirs(), to)) {
      if (to.rank() != 5 - 3 * index_of(us) ||
          !contains(position.pawns() & position.theirs(), victim)) {
        return "a pawn moves diagonally only to capture";
      }
      return contains(position.legal_en_passant(to), from)
                 ? "en passant is allowed only straight after the pawn's double step"
                 : "capturing en passant exposes the king";
    }
  } else {
    const bool leaps = from.rank() == 1 + 5 * index_of(us) && to == from.ahead(us).ahead(us);
    if (to != from.ahead(us) && !leaps) return "a pawn does not move that way";
    if (((bit(from.ahead(us)) | bit(to)) & position.occupied()) != 0) return "the pawn is blocked";
  }
  if (promotes == contains(kBackRanks, to)) return "";
  return promotes ? "a pawn promotes only on the last rank"
                  : "a pawn on the last rank must promote";
}

std::string why_king_suffers(const Position& position, Square from, Square to) {
  const Square king = position.type_on(from) == PieceType::King ? to : king_safety(position).king;
  const Bitboard attackers =
      position.attackers_of(king, (position.occupied() ^ bit(from)) | bit(to)) & position.theirs() &
      ~bit(to);
  if (attackers == 0) return "only a pawn promotes, and to a queen, rook, bishop or knight";
  const std::string attacker = man_on(position, first_square(attackers));
  if (king == to) return "the king would be in check from " + attacker;
  if (contains(king_safety(position).checkers, first_square(attackers))) {
    return "it does not answer the check from " + attacker;
  }
  return man_on(position, from) + " is pinned by " + attacker;
}

/// The men that a move's text could mean, if they would get there on an empty board.
Bitboard aimed_men(const San& san, const Position& position) {
  const Color us = position.side_to_move();
  Bitboard men = san.origins & position.ours();
  if (san.piece == PieceType::None) return men;
  men &= position.men(san.piece);
  if (san.piece != PieceType::Pawn) return men & attacks_of({us, san.piece}, san.to, 0);
  const Bitboard behind = advanced(bit(san.to), opponent(us));
  const Bitboard leap = advanced(behind, opponent(us)) & rank_squares(1 + 5 * index_of(us));
  return men & (behind | beside(behind) | leap);
}

std::string rivals_of(const San& san, const Position& position) {
  std::vector<std::string> squares;
  for (Bitboard men = aimed_men(san, position); men != 0;) {
    San narrowed = san;
    narrowed.origins = bit(pop_square(men));
    if (resolve(narrowed, position).error != SanError::None) continue;
    squares.push_back(square_name(first_square(narrowed.origins)));
  }
  return fmt::to_string(fmt::join(squares, " and "));
}

}  // namespace

std::string man_on(const Position& position, Square square) {
  return fmt::format("the {} on {}", piece_name(position.type_on(square)), square_name(square));
}

std::string why_illegal(const Position& position, Square from, Square to, bool promotes) {
  const Piece piece = position.piece_on(from);
  if (!contains(position.ours(), from)) {
    return fmt::format("{} has no man on {}", color_name(position.side_to_move()),
                       square_name(from));
  }
  if (piece.type() == PieceType::King && from.rank() == back_rank(piece.color()) &&
      to.rank() == from.rank() &&
      (magnitude(to.file() - from.file()) > 1 ||
       contains(position.rooks() & position.ours(), to))) {
    return why_not_castling(position, from, to.file() > from.file());
  }
  if (contains(position.ours(), to)) return "it takes a man of its own side";
  if (piece.type() == PieceType::Pawn) {
    std::string cause = why_not_pawn_move(position, from, to, promotes);
    if (!cause.empty()) return cause;
  } else if (!contains(attacks_of(piece, from, 0), to)) {
    return man_on(position, from) + " does not move that way";
  } else if (const Bitboard men = between(from, to) & position.occupied(); men != 0) {
    return man_on(position, from) + " is blocked by " + man_on(position, first_square(men));
  }
  return why_king_suffers(position, from, to);
}

std::string explain(SanError error, const San& san, const Position& position) {
  if (error < SanError::Unreachable) return describe(error, san);
  if (MoveList(position).empty()) {
    return is_in_check(position) ? "the game has ended in checkmate"
                                 : "the game has ended in stalemate";
  }
  if (error == SanError::NoCastlingRight || error == SanError::CastlingPrevented) {
    const Square king = position.king(position.side_to_move());
    return why_not_castling(position, king, san.kind == San::Kind::Kingside);
  }
  std::string cause = describe(error, san);
  if (error == SanError::Ambiguous)
    return fmt::format("{}: those on {}", cause, rivals_of(san, position));
  if (error != SanError::Unreachable && error != SanError::KingLeftInCheck) return cause;
  Bitboard men = aimed_men(san, position);
  if (error == SanError::Unreachable && contains(position.ours(), san.to)) return cause;
  if (error == SanError::KingLeftInCheck) cause.clear();
  while (men != 0) {
    const bool promotes = san.piece == PieceType::Pawn && contains(kBackRanks, san.to);
    cause += fmt::format("{}{}", cause.empty() ? "" : "; ",
                         why_illegal(position, pop_square(men), san.to, promotes));
  }
  return cause;
}

}  // namespace warpmate
