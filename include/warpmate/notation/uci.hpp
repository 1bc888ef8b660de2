// Moves as the UCI protocol writes them: e2e4, e7e8q.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "warpmate/chess/position.hpp"

namespace warpmate {

enum class UciError : std::uint8_t { None, Malformed, MissingPromotion, Illegal };

struct ParsedUci {
  Move move{};
  UciError error = UciError::None;
};

/// Takes castling in both forms: the king's own move (e1g1), or the king taking its rook (e1h1).
ParsedUci parse_uci(std::string_view text, const Position& position);

/// Castling is the king taking its rook with `chess960`, and wherever standard chess has no such
/// move. The null move is 0000.
std::string to_uci(Move move, bool chess960 = false);

/// The second square of that text.
Square uci_target(Move move, bool chess960);

std::string_view describe(UciError error);

}  // namespace warpmate
