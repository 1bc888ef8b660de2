#include "perft/move_rules.hpp"

#include <fmt/format.h>

#include "notation/explain.hpp"
#include "notation/names.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {

std::string why_illegal(const Position& position, std::string_view text) {
  return why_illegal(position, *read_square(text.substr(0, 2)), *read_square(text.substr(2, 2)),
                     text.size() > 4);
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
    return fmt::format("a pawn may promote to a {}", piece_name(move.promoted_to()));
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
    text += fmt::format("{}{}", text.empty() ? "" : "; ", effect);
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
