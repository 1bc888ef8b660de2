#include "perft/move_rules.hpp"

#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/names.hpp"

namespace warpmate {
namespace {

/// "the rook on a1"
std::string man_on(const Position& position, Square square) {
  return std::string("the ").append(piece_name(position.type_on(square))).append(" on ") +
         square_name(square);
}

std::string why_not_castling(const Position& position, Square king, Square to) {
  const Bitboard side = to.index() > king.index() ? 0 - bit(king) : bit(king) - 1;
  const Bitboard rook = position.castling_rooks() & position.ours() & side;
  if (rook == 0) return "there is no right to castle on that side";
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

}  // namespace

std::string why_illegal(const Position& position, std::string_view text) {
  const Square from = *read_square(text.substr(0, 2));
  const Square to = *read_square(text.substr(2, 2));
  const Piece piece = position.piece_on(from);
  if (!contains(position.ours(), from)) {
    return std::string(color_name(position.side_to_move())) + " has no man on " + square_name(from);
  }
  if (piece.type() == PieceType::King && from.rank() == back_rank(piece.color()) &&
      to.rank() == from.rank() &&
      (magnitude(to.file() - from.file()) > 1 ||
       contains(position.rooks() & position.ours(), to))) {
    return why_not_castling(position, from, to);
  }
  if (contains(position.ours(), to)) return "it takes a man of its own side";
  if (piece.type() == PieceType::Pawn) {
    std::string cause = why_not_pawn_move(position, from, to, text.size() > 4);
    if (!cause.empty()) return cause;
  } else if (!contains(attacks_of(piece, from, position.occupied()), to)) {
    return man_on(position, from) +
           (contains(attacks_of(piece, from, 0), to) ? " is blocked" : " does not move that way");
  }
  return why_king_suffers(position, from, to);
}

std::string why_legal(const Position& position, Move move) {
  const KingSafety safety = king_safety(position);
  if (move.is_castling()) {
    return "castling needs only the right, an empty path, and no attack on the king's own squares";
  }
  if (move.is_en_passant()) {
    return safety.checkers != 0 ? "capturing en passant answers the check"
                                : "a pawn that has just made a double step can be taken en passant";
  }
  if (move.is_promotion()) {
    return std::string("a pawn may promote to a ").append(piece_name(move.promoted_to()));
  }
  if (move.from() == safety.king) return "nothing attacks " + square_name(move.to());
  if (contains(safety.checkers, move.to())) return "it takes the man that gives check";
  if (safety.checkers != 0) return "it blocks the check";
  if (contains(safety.pinned, move.from())) return "a pinned man may move along the pin";
  return man_on(position, move.from()) + " can go there";
}

std::string effects_of(const Position& position, Move move) {
  const Position next = position.after(move);
  std::string text;
  const auto add = [&](const std::string& effect) {
    text.append(text.empty() ? "" : "; ").append(effect);
  };
  for (int index = 0; index < Square::kCount; ++index) {
    const Square square(index);
    if (next.piece_on(square) == position.piece_on(square)) continue;
    add(contains(next.occupied(), square) ? "it leaves " + man_on(next, square)
                                          : "it empties " + square_name(square));
  }
  for (Bitboard lost = position.castling_rooks() ^ next.castling_rooks(); lost != 0;) {
    add("it ends castling with " + man_on(position, pop_square(lost)));
  }
  if (position.has_en_passant()) add("it ends the chance to capture en passant");
  if (next.has_en_passant())
    add("it allows en passant on " + square_name(next.en_passant_square()));
  return text;
}

}  // namespace warpmate
