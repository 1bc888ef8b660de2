// Positions as FEN and EPD.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "warpmate/chess/position.hpp"

namespace warpmate {

inline constexpr std::string_view kStartFen =
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Why a FEN cannot be played from.
enum class FenError : std::uint8_t {
  None,
  TooFewFields,
  TooManyFields,
  RankCount,
  RankWidth,
  UnknownPiece,
  BadSideToMove,
  BadCastling,
  BadEnPassant,
  BadHalfmoveClock,
  BadMoveNumber,
  KingCount,
  PawnOnBackRank,
  OpponentInCheck,
};

/// What is odd about a position that can still be played from.
enum class FenWarning : std::uint8_t {
  DroppedCastlingRights,
  DroppedEnPassant,
  TooManyMen,
  ImpossibleCheck,
};

/// What becomes of castling rights that do not fit standard chess.
enum class CastlingRules : std::uint8_t {
  Inferred,  // kept when given as file letters or in a Chess960 start position, else dropped
  Chess960,  // kept
};

struct ParsedFen {
  Position position{};  // usable only without an error
  FenError error = FenError::None;
  std::vector<FenWarning> warnings;

  [[nodiscard]] bool ok() const { return error == FenError::None; }
};

/// Reads four to six fields, with castling rights in standard, X-FEN or Shredder form.
ParsedFen parse_fen(std::string_view text, CastlingRules rules = CastlingRules::Chess960);

/// Reads a line of a FEN or EPD file: a FEN, then any operations. Of those, `hmvc` and `fmvn` set
/// the counters and the rest are passed over.
ParsedFen parse_epd(std::string_view line, CastlingRules rules = CastlingRules::Chess960);

/// Castling rights are X-FEN, and an en passant square is named only when the capture is legal.
std::string to_fen(const Position& position);

/// True when a castling right has its king off the e-file or its rook out of the corner.
bool has_chess960_rights(const Position& position);

std::string_view describe(FenError error);
std::string_view describe(FenWarning warning);

}  // namespace warpmate
