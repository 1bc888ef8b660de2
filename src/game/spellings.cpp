#include "game/spellings.hpp"

#include <algorithm>
#include <bit>

#include "warpmate/notation/san.hpp"

namespace warpmate {

Spelling Spellings::read(std::uint64_t bytes, std::size_t size) {
  const auto letters = std::bit_cast<std::array<char, sizeof bytes>>(bytes);
  const std::string_view text(letters.data(), size);
  const auto [san, error] = read_san(text);
  if (error != SanError::None || san.kind == San::Kind::Null || san.mark == CheckMark::Mate)
    return {};
  Spelling spelling{};
  spelling.checks = san.mark == CheckMark::Check;
  if (san.kind != San::Kind::Normal) {
    spelling.piece = index_of(PieceType::King);
    spelling.to = san.kind == San::Kind::Kingside ? 7 : 0;
    spelling.castles = true;
    return spelling;
  }
  const bool is_pawn = san.piece == PieceType::Pawn;
  // In "a1", the file is no origin: it changes with the square.
  const bool is_bare_square = text.starts_with("a1") && is_pawn;
  const auto* const origins =
      std::ranges::find(Spelling::kOrigins, is_bare_square ? kAllSquares : san.origins);
  if (origins == Spelling::kOrigins.end() || san.promotion != PieceType::None) return {};
  spelling.piece = index_of(san.piece);
  spelling.reach = !is_pawn       ? spelling.piece
                   : san.captures ? Spelling::kPawnCapture
                                  : Spelling::kPush;
  spelling.origins = origins - Spelling::kOrigins.begin();
  spelling.to = san.to.index();
  spelling.captures = san.captures;
  spelling.resets_clock = is_pawn || san.captures;
  return spelling;
}

}  // namespace warpmate
