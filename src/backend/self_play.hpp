// Games that the engine plays against itself, as a workload that needs no data file.
#pragma once

#include <cstddef>
#include <stop_token>
#include <vector>

#include "backend/backend.hpp"

namespace warpmate {

struct PlayedGame {
  std::vector<Position> positions;  // one more than the moves
  std::vector<Move> moves;
};

/// Quick, varied games from the start position, the same on every call and every back end.
std::vector<PlayedGame> play_games(std::size_t count, Backend& backend,
                                   const std::stop_token& stop = {});

}  // namespace warpmate
