#include "causes.hpp"

#include "board.hpp"

namespace warpmate {
namespace {

using enum PieceType;

bool has_castled(const Variation& line, int first_ply) {
  for (int ply = first_ply; ply < line.size(); ply += 2) {
    if (line[ply].is_castling()) return true;
  }
  return false;
}

/// The reply attacks the piece that has moved, and it has to move again.
bool is_chased(const Variation& punishment) {
  const Square piece = punishment.lead_up().to();
  return punishment.size() > 1 && punishment[1].from() == piece && !punishment.captures(1) &&
         contains(threatened_men(punishment.at(1), punishment.origin().side_to_move()), piece);
}

bool advances_centre_pawn(const Variation& line) {
  return line.size() > 0 && !line.captures(0) &&
         contains(line.at(0).pawns() & (file_squares(3) | file_squares(4)), line[0].from());
}

}  // namespace

bool ignores_threat(const Variation& punishment, int plies) {
  const Position& origin = punishment.origin();
  const Move error = punishment.lead_up();
  if (is_in_check(origin) || origin.is_capture(error) || error.is_castling()) return false;
  const Bitboard guarded = attacks_from(origin, error.from()) | bit(error.to());
  Position position = origin.after_null_move();
  for (int ply = 0; ply < lesser(plies, punishment.size()); ++ply) {
    const Move move = punishment[ply];
    if (!MoveList(position, bit(move.from())).contains(move) ||
        position.is_capture(move) != punishment.captures(ply))
      return false;
    const Position& real = punishment.at(ply + 1);
    position = position.after(move);
    if (ply % 2 == 1) continue;
    // The move may have left a square, or stood in the way of another defender.
    const Color defender = origin.side_to_move();
    if (contains(guarded, move.to()) || is_in_check(position) != is_in_check(real) ||
        (attackers(position, move.to(), defender) & ~attackers(real, move.to(), defender)) != 0)
      return false;
  }
  return !punishment.ends_in_mate() || plies < punishment.size() || !has_legal_move(position);
}

bool abandons_guard(const Variation& punishment) {
  const Position& origin = punishment.origin();
  const Move error = punishment.lead_up();
  const Square victim = punishment[0].to();
  return punishment.captures(0) && !error.is_castling() && !is_in_check(origin) &&
         contains(attacks_from(origin, error.from()) & origin.ours(), victim) &&
         !contains(attacks_from(punishment.at(0), error.to()), victim) &&
         threat_to(origin, victim) == 0;
}

Principle broken_principle(const Error& error) {
  const Position& position = error.position();
  const Variation& punishment = error.punishment;
  const Move move = error.move();
  const Move best = error.better[0];
  const Color us = position.side_to_move();
  if (!error.is_in_opening || best.is_null() || move.is_castling()) return Principle::None;
  const PieceType mover = position.type_on(move.from());
  const bool loses_castling =
      may_castle(position, us) && !may_castle(punishment.at(4), us) && !has_castled(punishment, 1);
  if (loses_castling && (may_castle(error.better.at(5), us) || has_castled(error.better, 0)) &&
      (mover == King || best.is_castling()))
    return Principle::CastleEarly;
  if (position.is_capture(move) || is_in_check(position)) return Principle::None;
  const Bitboard home = rank_squares(back_rank(us)) & position.ours();
  const Bitboard undeveloped = home & (position.knights() | position.bishops());
  const bool is_better_developing = contains(undeveloped, best.from()) || best.is_castling() ||
                                    advances_centre_pawn(error.better);
  if (has_several(undeveloped) && is_better_developing && is_chased(punishment)) {
    if (mover == Queen) return Principle::NoEarlyQueen;
    if (mover == Bishop && contains(home, move.from()) && position.type_on(best.from()) == Knight)
      return Principle::KnightsBeforeBishops;
    if (mover != Pawn && !contains(home, move.from())) return Principle::NoPieceTwice;
  }
  const bool is_wing_pawn = mover == Pawn && (move.from().file() < 2 || move.from().file() > 4);
  return is_wing_pawn && advances_centre_pawn(error.better) && advances_centre_pawn(punishment)
             ? Principle::CentrePawnsFirst
             : Principle::None;
}

}  // namespace warpmate
