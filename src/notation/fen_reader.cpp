#include <algorithm>
#include <charconv>
#include <optional>

#include "castling.hpp"
#include "fields.hpp"
#include "notation/names.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/fen.hpp"

namespace warpmate {
namespace {

Color color_of(char letter) { return letter == lower_case(letter) ? Color::Black : Color::White; }

FenError read_rank(std::string_view text, int rank, Position& position) {
  int file = 0;
  for (const char letter : text) {
    const PieceType type = piece_type_of(upper_case(letter));
    if (type == PieceType::None && !is_digit(letter)) return FenError::UnknownPiece;
    const int width = is_digit(letter) ? letter - '0' : 1;
    if (width == 0 || file + width > 8) return FenError::RankWidth;
    if (type != PieceType::None) position.put({color_of(letter), type}, {file, rank});
    file += width;
  }
  return file == 8 ? FenError::None : FenError::RankWidth;
}

FenError read_board(std::string_view text, Position& position) {
  if (std::ranges::count(text, '/') != 7) return FenError::RankCount;
  for (int rank = 7; rank >= 0; --rank) {
    const std::string_view row = text.substr(0, text.find('/'));
    if (const FenError error = read_rank(row, rank, position); error != FenError::None)
      return error;
    text.remove_prefix(std::min(row.size() + 1, text.size()));
  }
  return FenError::None;
}

FenError check_playable(const Position& position) {
  for (const Color color : {Color::White, Color::Black}) {
    if (count_bits(position.men(color, PieceType::King)) != 1) return FenError::KingCount;
  }
  if ((position.pawns() & kBackRanks) != 0) return FenError::PawnOnBackRank;
  const Square their_king = position.king(opponent(position.side_to_move()));
  const bool attacked =
      (position.attackers_of(their_king, position.occupied()) & position.ours()) != 0;
  return attacked ? FenError::OpponentInCheck : FenError::None;
}

bool is_chess960_start(const Position& position) {
  const Bitboard white = position.men(Color::White);
  if (white != (rank_squares(0) | rank_squares(1)) ||
      position.men(Color::Black) != (rank_squares(6) | rank_squares(7)) ||
      position.pawns() != (rank_squares(1) | rank_squares(6))) {
    return false;
  }
  for (int file = 0; file < 8; ++file) {
    if (position.type_on({file, 0}) != position.type_on({file, 7})) return false;
  }
  const Bitboard bishops = position.bishops() & white;
  return count_bits(position.knights() & white) == 2 &&
         count_bits(position.queens() & white) == 1 && (bishops & kLightSquares) != 0 &&
         (bishops & ~kLightSquares) != 0 && outermost_rook(position, Color::White, true) != 0 &&
         outermost_rook(position, Color::White, false) != 0;
}

/// The rook that one letter of the castling field stands for, if the board has it.
Bitboard rook_named_by(char letter, const Position& position) {
  const Color color = color_of(letter);
  const char name = lower_case(letter);
  if (!is_file_letter(name)) return outermost_rook(position, color, name == 'k');
  return file_squares(name - 'a') & position.men(color, PieceType::Rook) &
         (wing_of(position, color, true) | wing_of(position, color, false));
}

FenError read_castling(std::string_view text, CastlingRules rules, ParsedFen& parsed) {
  if (text == "-") return FenError::None;
  if (text.size() > 4 || text.find_first_not_of("KQkqABCDEFGHabcdefgh") != std::string_view::npos) {
    return FenError::BadCastling;
  }
  Position& position = parsed.position;
  const bool chess960 = rules == CastlingRules::Chess960 ||
                        text.find_first_not_of("KQkq") != std::string_view::npos ||
                        is_chess960_start(position);
  Bitboard open = chess960 ? kAllSquares : standard_castling_squares(position);
  Bitboard rooks = 0;
  for (const char letter : text) {
    const Bitboard rook = rook_named_by(letter, position) & open;
    const Bitboard kingside = wing_of(position, color_of(letter), true);
    if (rook == 0) continue;
    rooks |= rook;
    // A king has at most one right to either side.
    open &= (rook & kingside) != 0 ? ~kingside : ~wing_of(position, color_of(letter), false);
  }
  position.set_castling_rooks(rooks);
  if (count_bits(rooks) != std::ssize(text)) {
    parsed.warnings.push_back(FenWarning::DroppedCastlingRights);
  }
  return FenError::None;
}

bool pawn_has_just_crossed(const Position& position, Square target) {
  const Color us = position.side_to_move();
  return target.rank() == (us == Color::White ? 5 : 2) &&
         contains(position.pawns() & position.theirs(), target.ahead(opponent(us))) &&
         (position.occupied() & (bit(target) | bit(target.ahead(us)))) == 0;
}

FenError read_en_passant(std::string_view text, ParsedFen& parsed) {
  if (text == "-") return FenError::None;
  const std::optional<Square> target = read_square(text);
  if (!target) return FenError::BadEnPassant;
  if (pawn_has_just_crossed(parsed.position, *target)) {
    parsed.position.offer_en_passant(*target);
  } else {
    parsed.warnings.push_back(FenWarning::DroppedEnPassant);
  }
  return FenError::None;
}

/// A missing counter is 0.
std::optional<int> read_counter(std::string_view text) {
  int value = 0;
  if (text.empty()) return value;
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), value);
  const bool whole = failure == std::errc{} && end == text.end();
  if (!whole || value < 0 || value > Position::kMaxCounter) return std::nullopt;
  return value;
}

FenError read_counters(std::string_view text, Position& position) {
  const std::optional<int> clock = read_counter(take_field(text));
  if (!clock) return FenError::BadHalfmoveClock;
  const std::optional<int> number = read_counter(take_field(text));
  if (!number) return FenError::BadMoveNumber;
  position.set_counters(*clock, std::max(*number, 1));
  return take_field(text).empty() ? FenError::None : FenError::TooManyFields;
}

FenError read_fields(std::string_view text, CastlingRules rules, ParsedFen& parsed) {
  const std::string_view board = take_field(text);
  const std::string_view side = take_field(text);
  const std::string_view castling = take_field(text);
  const std::string_view en_passant = take_field(text);
  if (en_passant.empty()) return FenError::TooFewFields;

  FenError error = read_board(board, parsed.position);
  if (error != FenError::None) return error;
  if (side != "w" && side != "b") return FenError::BadSideToMove;
  parsed.position.set_side_to_move(side == "w" ? Color::White : Color::Black);
  error = check_playable(parsed.position);
  if (error == FenError::None) error = read_castling(castling, rules, parsed);
  if (error == FenError::None) error = read_en_passant(en_passant, parsed);
  if (error == FenError::None) error = read_counters(text, parsed.position);
  return error;
}

/// Every piece beyond the original set has cost a pawn.
bool has_too_many_men(const Position& position, Color color) {
  const auto beyond = [&](Bitboard men, int original) {
    return std::max(count_bits(men & position.men(color)) - original, 0);
  };
  return beyond(position.pawns(), 0) + beyond(position.knights(), 2) + beyond(position.rooks(), 2) +
             beyond(position.queens(), 1) + beyond(position.bishops() & kLightSquares, 1) +
             beyond(position.bishops() & ~kLightSquares, 1) >
         8;
}

/// A double check needs a discovered slider, and cannot come from both ends of one line.
bool is_impossible_check(const Position& position) {
  const KingSafety safety = king_safety(position);
  if (!has_several(safety.checkers)) return false;
  const Bitboard sliders = position.diagonal_sliders() | position.straight_sliders();
  return count_bits(safety.checkers) > 2 || (safety.checkers & sliders) == 0 ||
         has_several(safety.checkers & line_through(safety.king, first_square(safety.checkers)));
}

}  // namespace

ParsedFen parse_fen(std::string_view text, CastlingRules rules) {
  ParsedFen parsed;
  parsed.error = read_fields(text, rules, parsed);
  if (!parsed.ok()) return parsed;
  if (has_too_many_men(parsed.position, Color::White) ||
      has_too_many_men(parsed.position, Color::Black)) {
    parsed.warnings.push_back(FenWarning::TooManyMen);
  }
  if (is_impossible_check(parsed.position)) parsed.warnings.push_back(FenWarning::ImpossibleCheck);
  return parsed;
}

std::string_view describe(FenError error) {
  switch (error) {
    case FenError::None:
      break;
    case FenError::TooFewFields:
      return "it needs a board, a side to move, castling rights and an en passant square";
    case FenError::TooManyFields:
      return "it has more than six fields";
    case FenError::RankCount:
      return "the board does not have eight ranks";
    case FenError::RankWidth:
      return "a rank does not have eight squares";
    case FenError::UnknownPiece:
      return "the board has a character that is no piece";
    case FenError::BadSideToMove:
      return "the side to move is neither w nor b";
    case FenError::BadCastling:
      return "the castling rights are neither - nor up to four of KQkq or file letters";
    case FenError::BadEnPassant:
      return "the en passant field is neither - nor a square";
    case FenError::BadHalfmoveClock:
      return "the halfmove clock is not a number from 0 to 32767";
    case FenError::BadMoveNumber:
      return "the move number is not a number from 0 to 32767";
    case FenError::KingCount:
      return "each side needs exactly one king";
    case FenError::PawnOnBackRank:
      return "a pawn stands on a back rank";
    case FenError::OpponentInCheck:
      return "the side not to move is in check";
  }
  return "no error";
}

std::string_view describe(FenWarning warning) {
  switch (warning) {
    case FenWarning::DroppedCastlingRights:
      return "castling rights that do not fit the kings and rooks are dropped";
    case FenWarning::DroppedEnPassant:
      return "no pawn has just crossed the en passant square, so it is dropped";
    case FenWarning::TooManyMen:
      return "a side has more men than promotions could give";
    case FenWarning::ImpossibleCheck:
      break;
  }
  return "no move could have given these checks";
}

}  // namespace warpmate
