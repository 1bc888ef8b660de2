// Moves in standard algebraic notation. Reading a move needs no board; resolving it does.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "warpmate/chess/position.hpp"

namespace warpmate {

enum class SanError : std::uint8_t {
  None,
  // From reading.
  Malformed,
  BadSquare,
  BadPromotionPiece,
  // From resolving.
  Unreachable,
  KingLeftInCheck,
  Ambiguous,
  MissingPromotion,
  NeedlessPromotion,
  NoCastlingRight,
  CastlingPrevented,
  NullMoveInCheck,
};

enum class CheckMark : std::uint8_t { None, Check, Mate };

/// What the text of a move says.
struct San {
  enum class Kind : std::uint8_t { Normal, Kingside, Queenside, Null };

  Kind kind = Kind::Normal;
  /// None for a move given by its two squares alone, which any man may make.
  PieceType piece = PieceType::Pawn;
  Bitboard origins = kAllSquares;  // narrowed by a file, a rank or both
  Square to{0};
  PieceType promotion = PieceType::None;
  bool captures = false;
  CheckMark mark = CheckMark::None;
};

struct ParsedSan {
  San san;
  SanError error = SanError::None;
};

struct ResolvedSan {
  Move move{};
  SanError error = SanError::None;
};

/// Also takes long algebraic and coordinate moves, castling with zeros, promotion without `=`,
/// a joined `e.p.`, figurines and dashes in UTF-8, and the null moves `--` and `Z0`.
ParsedSan read_san(std::string_view text);

/// The one legal move that fits. Capture and check marks play no part.
ResolvedSan resolve(const San& san, const Position& position);

/// Both steps at once.
ResolvedSan parse_san(std::string_view text, const Position& position);

/// The cause in words, such as "no queen reaches e1".
std::string describe(SanError error, const San& san);

/// The position after a legal or null move.
inline Position play(const Position& position, Move move) {
  return move.is_null() ? position.after_null_move() : position.after(move);
}

/// The mark of the move that led to `position`.
CheckMark check_mark_of(const Position& position);

/// The canonical text of a legal move, or `--` for the null move.
std::string to_san(const Position& position, Move move);

}  // namespace warpmate
