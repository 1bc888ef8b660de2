#include "achievements.hpp"

namespace warpmate {
namespace {

/// The plies within which an attack must show.
constexpr int kAttackPlies = 8;

/// How many of the player's pieces bear on the squares next to the other king.
int besiegers(const Position& position, Color player) {
  const Bitboard near = king_attacks(position.king(opponent(player)));
  int count = 0;
  for (const Square piece : Squares(pieces_of(position, player)))
    count += (attacks_from(position, piece) & near) != 0 ? 1 : 0;
  return count;
}

/// A check, a threat of mate or a sacrifice that the king takes, but no mere trade.
bool harries_king(const Variation& line, int ply) {
  const Position& after = line.at(ply + 1);
  if (line.captures_on(ply + 1, line[ply].to())) {
    const bool draws_king = after.type_on(line[ply + 1].from()) == PieceType::King;
    return line.pawns_won(ply + 2) < line.pawns_won(ply) && (draws_king || line.checks(ply));
  }
  return line.checks(ply) || !mate_threat(after).is_null();
}

/// Checks that end in the quiet capture of a piece are about that piece.
bool picks_up_piece(const Variation& line) {
  for (int ply = 2; ply < kAttackPlies; ply += 2) {
    if (line.captures(ply) && !line.checks(ply) && !line.recaptures(ply) &&
        line.at(ply).type_on(line[ply].to()) != PieceType::Pawn)
      return true;
  }
  return false;
}

/// The king is harried by the first or second move and again soon, by two pieces or out of its
/// shelter.
void add_attack(const Variation& line, Achievements& found) {
  const Color us = line.player();
  const Color them = opponent(us);
  // A capture away from the king does not start what follows it.
  if (line.captures(0) && !harries_king(line, 0) &&
      besiegers(line.at(1), us) <= besiegers(line.at(0), us))
    return;
  int blows = 0;
  bool is_besieged = false;
  for (int ply = 0; ply < lesser(line.size(), +kAttackPlies) && (blows > 0 || ply <= 2); ply += 2) {
    const Position& after = line.at(ply + 1);
    const int pieces = count_bits(pieces_of(after, us));
    if (pieces < (after.men(us, PieceType::Queen) != 0 ? 2 : 3)) return;
    if (!harries_king(line, ply)) continue;
    const bool is_hunted = rank_from(them, line.at(ply + 2).king(them)) >=
                           greater(2, rank_from(them, line.at(0).king(them)) + 1);
    is_besieged = is_besieged || is_hunted || besiegers(after, us) >= 2;
    if (++blows >= 2 && is_besieged && !picks_up_piece(line))
      return found.push_back({.idea = Idea::KingAttack, .plies = ply + 2});
  }
}

}  // namespace

void add_king_achievements(const Variation& line, Achievements& found) {
  if (line[0].is_castling()) return found.push_back({Idea::Castling});
  const Position& after = line.at(1);
  const Color them = after.side_to_move();
  const Move mate = mate_threat(after);
  if (!mate.is_null() && !line.captures_on(1, line[0].to()))
    found.push_back({Idea::MateThreat, {after.type_on(mate.from()), mate.to()}});
  add_attack(line, found);
  const bool draws_king = line.size() > 1 && line.checks(0) && line[1].from() == after.king(them);
  if (draws_king && may_castle(after, them) && line.at(2).men(line.player(), PieceType::Queen) != 0)
    found.push_back({Idea::NoCastling});
}

}  // namespace warpmate
