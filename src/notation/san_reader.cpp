#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "en_passant_mark.hpp"
#include "notation/names.hpp"
#include "notation/plain_legality.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

CheckMark take_check_mark(std::string_view& text) {
  if (take_suffix(text, "#")) return CheckMark::Mate;
  if (!take_suffix(text, "+")) return CheckMark::None;
  take_suffix(text, "+");
  return CheckMark::Check;
}

/// Figurines become letters, and typographic signs their plain forms.
std::string to_ascii(std::string_view text) {
  using Spelling = std::pair<std::string_view, char>;
  constexpr auto kSpellings = std::to_array<Spelling>(
      {{"♔", 'K'}, {"♕", 'Q'}, {"♖", 'R'}, {"♗", 'B'}, {"♘", 'N'}, {"♙", 'P'}, {"♚", 'K'},
       {"♛", 'Q'}, {"♜", 'R'}, {"♝", 'B'}, {"♞", 'N'}, {"♟", 'P'}, {"‐", '-'}, {"‑", '-'},
       {"–", '-'}, {"—", '-'}, {"−", '-'}, {"×", 'x'}, {"†", '+'}, {"‡", '#'}});
  std::string ascii;
  while (!text.empty()) {
    const auto* const found = std::ranges::find_if(
        kSpellings, [&](const Spelling& spelling) { return text.starts_with(spelling.first); });
    ascii += found == kSpellings.end() ? text.front() : found->second;
    text.remove_prefix(found == kSpellings.end() ? 1 : found->first.size());
  }
  return ascii;
}

San::Kind kind_of(std::string_view text) {
  if (text.size() < 2 || (text[1] != '-' && text[1] != '0' && text[1] != '@'))
    return San::Kind::Normal;
  if (text == "O-O" || text == "0-0" || text == "o-o") return San::Kind::Kingside;
  if (text == "O-O-O" || text == "0-0-0" || text == "o-o-o") return San::Kind::Queenside;
  constexpr auto kNullMoves =
      std::to_array<std::string_view>({"--", "---", "----", "Z0", "z0", "0000", "@@@@"});
  return std::ranges::count(kNullMoves, text) > 0 ? San::Kind::Null : San::Kind::Normal;
}

/// What stands before the target square: a piece, its file and rank, and a sign, each optional.
SanError read_mover(std::string_view text, San& san) {
  san.captures = take_suffix(text, "x") || take_suffix(text, ":");
  if (!san.captures) take_suffix(text, "-");
  const PieceType named = text.empty() ? PieceType::None : piece_type_of(text.front());
  if (named != PieceType::None) {
    san.piece = named;
    text.remove_prefix(1);
  }
  const bool has_file = !text.empty() && is_file_letter(text.front());
  if (has_file) {
    san.origins &= file_squares(text.front() - 'a');
    text.remove_prefix(1);
  }
  const bool has_rank = !text.empty() && is_rank_digit(text.front());
  if (has_rank) {
    san.origins &= rank_squares(text.front() - '1');
    text.remove_prefix(1);
  }
  if (!text.empty()) return SanError::Malformed;
  if (named == PieceType::None && has_file && has_rank) san.piece = PieceType::None;
  if (san.piece == PieceType::Pawn && !has_file) {
    if (has_rank || san.captures) return SanError::Malformed;
    san.origins = file_squares(san.to.file());
  }
  return SanError::None;
}

SanError read_normal_move(std::string_view text, San& san) {
  if (text.size() > 2 && !is_digit(text.back())) {
    san.promotion = piece_type_of(upper_case(text.back()));
    text.remove_suffix(1);
    take_suffix(text, "=");
    if (text.back() != '1' && text.back() != '8') return SanError::Malformed;
    if (!is_promotion_piece(san.promotion)) return SanError::BadPromotionPiece;
  }
  if (text.size() < 2 || !is_digit(text.back())) return SanError::Malformed;
  const std::optional<Square> to = read_square(text.substr(text.size() - 2));
  if (!to) return SanError::BadSquare;
  san.to = *to;
  return read_mover(text.substr(0, text.size() - 2), san);
}

ResolvedSan resolve_castling(bool kingside, const Position& position) {
  const Square king = position.king(position.side_to_move());
  for (Bitboard rooks = position.castling_rooks() & position.ours(); rooks != 0;) {
    const Move move = Move::castling(king, pop_square(rooks));
    if (move.is_kingside() != kingside) continue;
    if (MoveList(position, bit(king)).contains(move)) return {move};
    return {.error = SanError::CastlingPrevented};
  }
  return {.error = SanError::NoCastlingRight};
}

bool arrives_at(Move move, const San& san) {
  if (!move.is_castling()) return move.to() == san.to;
  // Only a move given by both its squares can mean castling, and never when it is a single step.
  return !has_several(san.origins) &&
         (move.to() == san.to ||
          (move.castled_king() == san.to && !contains(king_attacks(move.from()), san.to)));
}

/// Those of `movers` that could go to `to` if their king did not matter, leaving out castling and
/// en passant.
Bitboard reaching(const Position& position, Bitboard movers, Square to) {
  if (contains(position.ours(), to)) return 0;
  const Bitboard attackers = position.attackers_of(to, position.occupied()) & movers;
  if (contains(position.theirs(), to)) return attackers;
  const Color us = position.side_to_move();
  const Bitboard behind = advanced(bit(to), opponent(us));
  const Bitboard leap =
      to.rank() == 3 + index_of(us) ? advanced(behind & ~position.occupied(), opponent(us)) : 0;
  return (attackers & ~position.pawns()) | ((behind | leap) & movers & position.pawns());
}

/// Nearly every move of a game is the plain move of the one man that reaches its square, and
/// seeing that is several times quicker than listing moves. The rest is left to the generator.
bool is_plainly_legal(const Position& position, Bitboard mover, Square to) {
  if (mover == 0 || has_several(mover)) return false;
  if ((mover & position.pawns()) != 0 && contains(kBackRanks, to)) return false;
  return keeps_king_safe(position, mover, to);
}

ResolvedSan resolve_normal_move(const San& san, const Position& position) {
  Bitboard movers = san.origins & position.ours();
  if (san.piece != PieceType::None) movers &= position.men(san.piece);
  const Bitboard candidates = reaching(position, movers, san.to);
  if (san.promotion == PieceType::None && is_plainly_legal(position, candidates, san.to)) {
    return {Move(first_square(candidates), san.to)};
  }
  ResolvedSan found{.error = SanError::Unreachable};
  for (const Move move : MoveList(position, movers)) {
    if (!arrives_at(move, san)) continue;
    if (move.promoted_to() == san.promotion) {
      if (found.error == SanError::None) return {.error = SanError::Ambiguous};
      found = {move};
    } else if (found.error != SanError::None) {
      found.error = move.is_promotion() ? SanError::MissingPromotion : SanError::NeedlessPromotion;
    }
  }
  if (found.error == SanError::Unreachable && candidates != 0) {
    found.error = SanError::KingLeftInCheck;
  }
  return found;
}

ParsedSan read_ascii_san(std::string_view text) {
  ParsedSan parsed;
  text.remove_suffix(en_passant_mark_length(text));
  parsed.san.mark = take_check_mark(text);
  text.remove_suffix(en_passant_mark_length(text));
  parsed.san.kind = kind_of(text);
  if (parsed.san.kind == San::Kind::Normal) parsed.error = read_normal_move(text, parsed.san);
  return parsed;
}

}  // namespace

ParsedSan read_san(std::string_view text) {
  ParsedSan parsed = read_ascii_san(text);
  if (parsed.error != SanError::None) parsed = read_ascii_san(to_ascii(text));
  return parsed;
}

ResolvedSan resolve(const San& san, const Position& position) {
  if (san.kind == San::Kind::Normal) return resolve_normal_move(san, position);
  if (san.kind != San::Kind::Null)
    return resolve_castling(san.kind == San::Kind::Kingside, position);
  return {.error = is_in_check(position) ? SanError::NullMoveInCheck : SanError::None};
}

ResolvedSan parse_san(std::string_view text, const Position& position) {
  const ParsedSan parsed = read_san(text);
  if (parsed.error != SanError::None) return {.error = parsed.error};
  return resolve(parsed.san, position);
}

std::string describe(SanError error, const San& san) {
  const std::string reach = std::string(piece_name(san.piece)) + " reaches " + square_name(san.to);
  switch (error) {
    case SanError::None:
      break;
    case SanError::Malformed:
      return "it is not a move in algebraic notation";
    case SanError::BadSquare:
      return "it names no square of the board";
    case SanError::BadPromotionPiece:
      return "a pawn promotes to a queen, rook, bishop or knight";
    case SanError::Unreachable:
      return "no " + reach;
    case SanError::KingLeftInCheck:
      return "the king would be in check";
    case SanError::Ambiguous:
      return "more than one " + reach;
    case SanError::MissingPromotion:
      return "it does not say what the pawn promotes to";
    case SanError::NeedlessPromotion:
      return "only a pawn that reaches the last rank promotes";
    case SanError::NoCastlingRight:
      return "there is no right to castle on that side";
    case SanError::CastlingPrevented:
      return "the way is blocked, or the king would castle out of, through or into check";
    case SanError::NullMoveInCheck:
      return "a side in check cannot pass";
  }
  return "no error";
}

}  // namespace warpmate
