// A game as the list of its positions.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "game/checked_game.hpp"
#include "pgn/limits.hpp"

namespace warpmate {

enum class PositionFormat : std::uint8_t { Epd, Fen };

/// Both are included. Ply 0 is a game's start, and ply 1 the position after its first move.
struct PlyRange {
  std::size_t first = 1;
  std::size_t last = pgn::kMaxPlies;
};

/// A line for each of those positions of the main line of a game whose status is Ok. EPD has the
/// operations that docs/selecting.md lists. Returns the positions' keys.
std::vector<Key> write_positions(std::string& out, const CheckedGame& game, std::uint64_t number,
                                 PositionFormat format, PlyRange plies);

}  // namespace warpmate
