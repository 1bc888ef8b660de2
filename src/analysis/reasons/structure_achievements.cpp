#include <fmt/format.h>

#include "achievements.hpp"
#include "board.hpp"
#include "warpmate/notation/names.hpp"

namespace warpmate {
namespace {

using enum PieceType;

// The plies within which a change must show.
constexpr int kPassedPawnHorizon = 6;
constexpr int kTradeHorizon = 3;

Bitboard files_of(Bitboard squares) {
  return squares | ahead_of(squares, Color::White) | ahead_of(squares, Color::Black);
}

Bitboard doubled_pawns(const Position& position, Color color) {
  const Bitboard pawns = position.men(color, Pawn);
  return pawns & ahead_of(pawns, color);
}

Bitboard isolated_pawns(const Position& position, Color color) {
  const Bitboard pawns = position.men(color, Pawn);
  return pawns & ~beside(files_of(pawns));
}

void add_passed_pawn(const Variation& line, Achievements& found) {
  const Color us = line.player();
  const int end = line.after_exchange(kPassedPawnHorizon + (is_ending(line.at(0)) ? 2 : 0));
  const Bitboard earlier = passed_pawns(line.origin(), us);
  const Bitboard passed = passed_pawns(line.at(end), us);
  const int extra = is_ending(line.at(end)) ? 10 : 0;
  for (const Square pawn : Squares(passed & ~earlier)) {
    const int rank = rank_from(us, pawn);
    const bool is_new =
        (files_of(earlier) & bit(pawn)) == 0 && count_bits(passed) > count_bits(earlier);
    if (line.capture_of(end, pawn) || rank < (is_new ? 3 : 4)) continue;
    const std::string square = square_name(pawn);
    const bool is_pushed = contains(earlier, line[0].from()) && line[0].to().file() == pawn.file();
    const std::string advance =
        is_pushed ? "pushes the passed pawn" : "leads to the passed pawn's advance to " + square;
    found.push_back({Motif::PassedPawn, extra + 6 * (rank - 2),
                     is_new ? "leads to a passed pawn on " + square : advance, end});
  }
}

void add_weak_pawns(const Variation& line, int end, Achievements& found) {
  const Color them = opponent(line.player());
  const auto added = [&](auto weak_pawns) -> Bitboard {
    const Bitboard before = weak_pawns(line.origin(), them);
    const Bitboard after = weak_pawns(line.at(end), them);
    return count_bits(after) > count_bits(before) ? after & ~files_of(before) : 0;
  };
  // Where a pawn is simply taken, its neighbour's fate is beside the point.
  if (line.pawns_won(end) != 0) return;
  const Bitboard doubled = added(doubled_pawns);
  const Bitboard isolated = added(isolated_pawns) & ~passed_pawns(line.at(end), them);
  if (doubled != 0) {
    found.push_back({Motif::PawnStructure, (doubled & isolated) != 0 ? 13 : 10,
                     fmt::format("leaves {} with doubled {}-pawns", color_name(them),
                                 file_letter(first_square(doubled).file())),
                     end});
  } else if (isolated != 0) {
    found.push_back({Motif::PawnStructure, 8,
                     fmt::format("leaves {} with an isolated pawn on {}", color_name(them),
                                 square_name(first_square(isolated))),
                     end});
  }
}

void add_trades(const Variation& line, int end, Achievements& found) {
  const Color us = line.player();
  const Color them = opponent(us);
  const Position& first = line.origin();
  const Position& last = line.at(end);
  if (has_several(first.men(them, Bishop)) && !has_several(last.men(them, Bishop)) &&
      has_several(last.men(us, Bishop)))
    found.push_back({Motif::BadTrade, 8, "gains the bishop pair", end});
  const auto loses = [&](Color color) {
    return count_bits(pieces_of(last, color)) < count_bits(pieces_of(first, color));
  };
  const bool trades_queens = has_several(first.queens()) && last.queens() == 0;
  if (!loses(us) || !loses(them)) return;
  if (material_lead(last, us) >= 1 && material_lead(first, us) >= 1) {
    found.push_back({Motif::BadTrade, trades_queens ? 14 : 9,
                     fmt::format("trades {} with {} ahead in material",
                                 trades_queens ? "queens" : "pieces", color_name(us)),
                     end});
  } else if (trades_queens) {
    found.push_back({Motif::BadTrade, 11, "gets the queens off the board", end});
  }
}

}  // namespace

void add_structure_achievements(const Variation& line, Achievements& found) {
  add_passed_pawn(line, found);
  const int end = line.after_exchange(kTradeHorizon);
  // In the middle of an exchange, nothing can be said of its result.
  if (end == line.size() && line.captures(end - 1)) return;
  add_weak_pawns(line, end, found);
  add_trades(line, end, found);
}

}  // namespace warpmate
