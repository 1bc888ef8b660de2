#include "warpmate/notation/uci.hpp"

#include <optional>

#include "notation/names.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {

ParsedUci parse_uci(std::string_view text, const Position& position) {
  if (text.size() != 4 && text.size() != 5) return {.error = UciError::Malformed};
  const std::optional<Square> from = read_square(text.substr(0, 2));
  const std::optional<Square> to = read_square(text.substr(2, 2));
  const bool promotes = text.size() == 5;
  const PieceType promotion = promotes ? piece_type_of(upper_case(text[4])) : PieceType::None;
  if (!from || !to || promotes != is_promotion_piece(promotion)) {
    return {.error = UciError::Malformed};
  }
  const San squares{
      .piece = PieceType::None, .origins = bit(*from), .to = *to, .promotion = promotion};
  const ResolvedSan resolved = resolve(squares, position);
  if (resolved.error == SanError::None) return {resolved.move};
  return {.error = resolved.error == SanError::MissingPromotion ? UciError::MissingPromotion
                                                                : UciError::Illegal};
}

Square uci_target(Move move, bool chess960) {
  const bool standard_castling = move.is_castling() && !chess960 && move.from().file() == 4 &&
                                 (move.to().file() == 0 || move.to().file() == 7);
  return standard_castling ? move.castled_king() : move.to();
}

std::string to_uci(Move move, bool chess960) {
  if (move.is_null()) return "0000";
  const Square to = uci_target(move, chess960);
  std::string text{file_letter(move.from().file()), rank_digit(move.from().rank()),
                   file_letter(to.file()), rank_digit(to.rank())};
  if (move.is_promotion()) text += lower_case(piece_letter(move.promoted_to()));
  return text;
}

std::string_view describe(UciError error) {
  switch (error) {
    case UciError::None:
      break;
    case UciError::Malformed:
      return "it is not two squares and an optional promotion piece";
    case UciError::MissingPromotion:
      return "it does not say what the pawn promotes to";
    case UciError::Illegal:
      return "it is not a legal move";
  }
  return "no error";
}

}  // namespace warpmate
