// Lines of moves in descriptive notation, where what follows a move may decide what it means.
#pragma once

#include "game/reading.hpp"

namespace warpmate {

/// For `pgn::ParseOptions::scan`.
std::optional<pgn::Lexeme> scan_descriptive(std::string_view text);

/// The least strained reading that plays every move. It fails at the first move that has no
/// reading at all, or two that are equally good to the end.
LineReading read_descriptive_line(const Position& start, std::span<pgn::Token* const> moves);
/// The same, without the quick way through a line that leaves no doubt.
LineReading search_descriptive_line(const Position& start, std::span<pgn::Token* const> moves);

}  // namespace warpmate
