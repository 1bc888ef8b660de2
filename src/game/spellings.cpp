#include "game/spellings.hpp"

#include <algorithm>

#include "warpmate/notation/san.hpp"

namespace warpmate {

Spelling Spellings::read(std::string_view text) {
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
  const auto* const origins = std::ranges::find(Spelling::kOrigins, san.origins);
  if (origins == Spelling::kOrigins.end() || san.promotion != PieceType::None ||
      (is_pawn && contains(kBackRanks, san.to))) {
    return {};
  }
  spelling.piece = index_of(san.piece);
  spelling.reach = is_pawn && !san.captures ? Spelling::kPush : spelling.piece;
  spelling.origins = origins - Spelling::kOrigins.begin();
  spelling.to = san.to.index();
  spelling.captures = san.captures;
  spelling.resets_clock = is_pawn || san.captures;
  return spelling;
}

}  // namespace warpmate
