#pragma once

#include <cstdint>
#include <stop_token>

#include "warpmate/chess/position.hpp"

namespace warpmate {

/// The number of move sequences of `depth` plies. Throws Cancelled soon after a stop.
std::uint64_t perft(const Position& position, int depth, const std::stop_token& stop = {});

}  // namespace warpmate
