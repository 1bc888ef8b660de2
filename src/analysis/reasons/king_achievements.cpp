#include <fmt/format.h>

#include "achievements.hpp"
#include "board.hpp"
#include "warpmate/notation/names.hpp"

namespace warpmate {
namespace {

using enum PieceType;

/// The plies within which an attack must show.
constexpr int kHorizon = 6;

/// The king's square, its neighbours, and the rank in front of those.
Bitboard surroundings(const Position& position, Color color) {
  const Bitboard near = king_attacks(position.king(color)) | bit(position.king(color));
  return near | advanced(near, color);
}

int shelter(const Position& position, Color color) {
  return count_bits(surroundings(position, color) & position.men(color, Pawn));
}

/// How many of the player's pieces bear on the squares next to the other king.
int besiegers(const Position& position, Color player) {
  const Bitboard near = king_attacks(position.king(opponent(player)));
  int count = 0;
  for (const Square piece : Squares(pieces_of(position, player)))
    count += (attacks_from(position, piece) & near) != 0 ? 1 : 0;
  return count;
}

void add_mate_threat(const Variation& line, Achievements& found) {
  for (int ply = 0; ply < lesser(line.size(), +kHorizon); ply += 2) {
    const Move mate = mate_threat(line.at(ply + 1));
    if (mate.is_null() || line.captures_on(ply + 1, line[ply].to())) continue;
    const std::string square = square_name(mate.to());
    found.push_back(
        {Motif::KingAttack, 30 - 2 * ply,
         ply == 0 ? "threatens mate on " + square
                  : fmt::format("leads to {} and a threat of mate on {}", line.san(ply), square),
         ply + 2});
    return;
  }
}

void add_checks(const Variation& line, Achievements& found) {
  std::vector<int> checks;
  for (int ply = 0; ply < kHorizon + 2 && checks.size() < 2; ply += 2) {
    if (line.checks(ply) && !line.captures_on(ply + 1, line[ply].to())) checks.push_back(ply);
  }
  if (checks.size() < 2 || besiegers(line.at(checks[1] + 1), line.player()) < 2) return;
  found.push_back({Motif::KingAttack, 28,
                   checks[0] == 0
                       ? "starts an attack on the king that goes on with " + line.san(checks[1])
                       : fmt::format("starts an attack on the king that goes on with {} and {}",
                                     line.san(checks[0]), line.san(checks[1])),
                   checks[1] + 2});
}

void add_king_hunt(const Variation& line, int end, Achievements& found) {
  const Color them = opponent(line.player());
  int steps = 0;
  int plies = 0;
  for (int ply = 1; ply < end; ply += 2) {
    if (line.at(ply).type_on(line[ply].from()) != King || line[ply].is_castling()) continue;
    if (!line.checks(ply - 1) && !line.captures(ply)) continue;
    ++steps;
    plies = ply + 1;
  }
  const Square king = line.at(plies).king(them);
  if (steps == 0 || king == line.at(0).king(them)) return;
  if (steps >= 2 || rank_from(them, king) >= 2) {
    found.push_back({Motif::KingAttack, 25, "drives the king to " + square_name(king), plies});
  } else if (may_castle(line.at(0), them)) {
    found.push_back({Motif::KingAttack, 18, "stops the king from castling", plies});
  }
}

}  // namespace

void add_king_achievements(const Variation& line, Achievements& found) {
  const Color us = line.player();
  const Color them = opponent(us);
  const int end = line.after_exchange(kHorizon);
  const Position& last = line.at(end);
  add_mate_threat(line, found);
  if (line[0].is_castling()) found.push_back({Motif::Activity, 9, "brings the king to safety"});
  const int pieces = count_bits(pieces_of(last, us));
  if (pieces < (last.men(us, Queen) != 0 ? 2 : 3)) return;
  add_checks(line, found);
  add_king_hunt(line, end, found);
  const int attackers = besiegers(last, us);
  const bool is_bared = shelter(last, them) < shelter(line.at(0), them) &&
                        count_bits(last.men(them, Pawn) & surroundings(line.at(0), them)) <
                            shelter(line.at(0), them) &&
                        shelter(last, them) <= 2;
  if (is_bared && attackers >= 1 && last.men(us, Queen) != 0) {
    found.push_back(
        {Motif::KingAttack, attackers >= 2 ? 24 : 14, "breaks up the king's pawn cover", end});
  }
  if (attackers >= 3 && attackers > besiegers(line.origin(), us)) {
    found.push_back({Motif::KingAttack, 22,
                     fmt::format("leads to an attack on the king by {} pieces",
                                 attackers == 3 ? "three" : "four or more"),
                     end});
  } else if (besiegers(line.at(1), us) > greater(besiegers(line.at(0), us), 1) && attackers >= 2) {
    found.push_back({Motif::KingAttack, 13, "brings another piece to bear on the king"});
  }
}

}  // namespace warpmate
