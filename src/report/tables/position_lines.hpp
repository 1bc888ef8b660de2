// A game as the list of its positions.
#pragma once

#include <cstdint>
#include <string>

#include "game/checked_game.hpp"

namespace warpmate {

enum class PositionFormat : std::uint8_t { Epd, Fen };

/// A line for the position after each main-line move of a game whose status is Ok. EPD has the
/// operations `hmvc`, `fmvn` and `id "NUMBER:PLY"`.
void write_positions(std::string& out, const CheckedGame& game, std::uint64_t number,
                     PositionFormat format);

}  // namespace warpmate
