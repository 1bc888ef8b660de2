// Finds a single slip in a game's score: one move that, replaced, lets all the rest be played.
// It also corrects a result that the board contradicts.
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

/// For a game that has been replayed, and whose last position forces `forced`. Unless that is by a
/// mate or a stalemate, and the game was not forfeited, it changes nothing and is false.
bool repair_result(CheckedGame& game, pgn::Result forced);

}  // namespace warpmate
