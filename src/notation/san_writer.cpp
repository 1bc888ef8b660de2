#include "notation/names.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

/// The other pieces of the mover's type that may legally go to the same square.
Bitboard rivals_of(const Position& position, Move move) {
  const Piece piece = position.piece_on(move.from());
  const Bitboard candidates = attacks_of(piece, move.to(), position.occupied()) &
                              position.men(piece.color(), piece.type()) & ~bit(move.from());
  if (candidates == 0) return 0;
  Bitboard rivals = 0;
  for (const Move other : MoveList(position, candidates)) {
    if (other.to() == move.to()) rivals |= bit(other.from());
  }
  return rivals;
}

void append_origin(std::string& out, Square from, Bitboard rivals) {
  if (rivals == 0) return;
  const bool shares_file = (rivals & file_squares(from.file())) != 0;
  const bool shares_rank = (rivals & rank_squares(from.rank())) != 0;
  if (!shares_file || shares_rank) out += file_letter(from.file());
  if (shares_file) out += rank_digit(from.rank());
}

std::string unmarked_san(const Position& position, Move move) {
  if (move.is_castling()) return move.is_kingside() ? "O-O" : "O-O-O";
  std::string text;
  const PieceType type = position.type_on(move.from());
  if (type != PieceType::Pawn) {
    text += piece_letter(type);
    append_origin(text, move.from(), rivals_of(position, move));
  }
  if (position.is_capture(move)) {
    if (type == PieceType::Pawn) text += file_letter(move.from().file());
    text += 'x';
  }
  text += square_name(move.to());
  if (move.is_promotion()) text += {'=', piece_letter(move.promoted_to())};
  return text;
}

}  // namespace

CheckMark check_mark_of(const Position& position) {
  if (!is_in_check(position)) return CheckMark::None;
  return has_legal_move(position) ? CheckMark::Check : CheckMark::Mate;
}

std::string to_san(const Position& position, Move move) {
  if (move.is_null()) return "--";
  std::string text = unmarked_san(position, move);
  const CheckMark mark = check_mark_of(position.after(move));
  if (mark != CheckMark::None) text += mark == CheckMark::Mate ? '#' : '+';
  return text;
}

}  // namespace warpmate
