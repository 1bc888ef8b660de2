#include "achievements.hpp"

namespace warpmate {
namespace {

using enum PieceType;

Bitboard files_of(Bitboard squares) {
  return squares | ahead_of(squares, Color::White) | ahead_of(squares, Color::Black);
}

Bitboard doubled_pawns(const Position& position, Color color) {
  const Bitboard pawns = position.men(color, Pawn);
  return pawns & ahead_of(pawns, color);
}

/// On the four middle files.
Bitboard isolated_pawns(const Position& position, Color color) {
  const Bitboard pawns = position.men(color, Pawn);
  return pawns & ~beside(files_of(pawns)) & beside(file_squares(3) | file_squares(4));
}

void add_passed_pawn(const Variation& line, int end, Achievements& found) {
  const Color us = line.player();
  const Position& last = line.at(end);
  const Bitboard earlier = passed_pawns(line.at(0), us);
  const Bitboard passed = passed_pawns(last, us);
  const int least_rank = is_ending(last) ? 3 : 4;
  for (const Square pawn : Squares(passed & ~earlier)) {
    const std::optional<int> capture = line.capture_of(end, pawn);
    if (rank_from(us, pawn) < least_rank || (capture && *capture < end + 4)) continue;
    if (contains(earlier, line[0].from()) && pawn == line[0].to()) {
      if (!line.captures(0)) found.push_back({Idea::PassedPawnPush});
    } else if (count_bits(passed) > count_bits(earlier)) {
      found.push_back({Idea::NewPassedPawn, man_on(last, pawn), {}, end});
    }
  }
}

/// `line` starts with a capture, and the reply takes back.
void add_weak_pawns(const Variation& line, int end, Achievements& found) {
  const Color them = opponent(line.player());
  const Position& last = line.at(end);
  const auto add = [&](Idea idea, auto weak_pawns) {
    const Bitboard before = weak_pawns(line.at(0), them);
    const Bitboard after = weak_pawns(last, them) & ~passed_pawns(last, them);
    if (const Bitboard added = after & ~files_of(before);
        added != 0 && count_bits(after) > count_bits(before))
      found.push_back({idea, man_on(last, first_square(added)), {}, end});
  };
  add(Idea::DoubledPawns, doubled_pawns);
  add(Idea::IsolatedPawn, isolated_pawns);
}

void add_trades(const Variation& line, int end, Achievements& found) {
  const Color us = line.player();
  const Color them = opponent(us);
  const Position& first = line.at(0);
  const Position& last = line.at(end);
  if (line.captures(0) && has_several(first.men(them, Bishop)) &&
      !has_several(last.men(them, Bishop)) && has_several(last.men(us, Bishop)))
    found.push_back({.idea = Idea::BishopPair, .plies = end});
  if (has_several(first.queens()) && last.queens() == 0 && first.type_on(line[0].from()) == Queen &&
      material_lead(first, us) >= 1)
    found.push_back({.idea = Idea::QueenTrade, .plies = end});
}

}  // namespace

void add_structure_achievements(const Variation& line, Achievements& found) {
  int end = line.captures_on(1, line[0].to()) ? 2 : 1;
  while (end > 1 && line.recaptures(end)) ++end;
  // In the middle of an exchange, nothing can be said of its result.
  if (end >= line.size() || line.pawns_won(end) != 0) return;
  add_passed_pawn(line, end, found);
  if (end == 1 || line.recaptures(0)) return;
  if (line.captures(0)) add_weak_pawns(line, end, found);
  add_trades(line, end, found);
}

}  // namespace warpmate
