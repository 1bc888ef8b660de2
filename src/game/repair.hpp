// Finds a single slip in a game's score: one move that, replaced, lets all the rest be played.
#pragma once

#include "game/checked_game.hpp"

namespace warpmate {

struct Slip {
  std::size_t ply;
  Position position;
  std::string_view written;
  std::vector<Move> moves;  // the whole main line, once it is mended
};

struct Repairs {
  std::vector<Slip> slips;  // the latest in the game first
  bool is_complete = true;  // false if there were too many, or the search took too long
};

/// For a game that is parsed and set up, and whose main line cannot be played.
Repairs find_repairs(CheckedGame& game, const ReadingOptions& options);

/// Settles the main line, and adds a comment and a warning.
void apply(const Slip& slip, CheckedGame& game);

/// To follow the message on the move that could not be played.
std::string describe(const Repairs& repairs);

}  // namespace warpmate
