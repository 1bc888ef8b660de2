#include "castling.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/names.hpp"

namespace warpmate {
namespace {

char cased(char letter, Color color) {
  return color == Color::White ? upper_case(letter) : lower_case(letter);
}

void append_rank(std::string& out, const Position& position, int rank) {
  for (int file = 0; file < 8; ++file) {
    const Piece piece = position.piece_on({file, rank});
    if (piece.type() != PieceType::None) {
      out += cased(piece_letter(piece.type()), piece.color());
    } else if (file > 0 && is_digit(out.back())) {
      ++out.back();
    } else {
      out += '1';
    }
  }
}

std::string castling_field(const Position& position) {
  std::string field;
  for (const Color color : {Color::White, Color::Black}) {
    for (const bool kingside : {true, false}) {
      const Bitboard rook = position.castling_rooks() & wing_of(position, color, kingside);
      if (rook == 0) continue;
      const char wing = kingside ? 'k' : 'q';
      const bool outermost = rook == outermost_rook(position, color, kingside);
      field += cased(outermost ? wing : file_letter(first_square(rook).file()), color);
    }
  }
  return field.empty() ? "-" : field;
}

}  // namespace

std::string to_fen(const Position& position) {
  std::string fen;
  for (int rank = 7; rank >= 0; --rank) {
    append_rank(fen, position, rank);
    fen += rank > 0 ? '/' : ' ';
  }
  fen += position.side_to_move() == Color::White ? "w " : "b ";
  fen += castling_field(position) + ' ';
  fen += position.has_en_passant() ? square_name(position.en_passant_square()) : "-";
  return fen + ' ' + std::to_string(position.halfmove_clock()) + ' ' +
         std::to_string(position.move_number());
}

bool has_chess960_rights(const Position& position) {
  return (position.castling_rooks() & ~standard_castling_squares(position)) != 0;
}

}  // namespace warpmate
