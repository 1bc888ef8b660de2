#pragma once

#include <cstdint>
#include <stop_token>

#include "warpmate/chess/position.hpp"

namespace warpmate {

/// The number of move sequences of `depth` plies, by the rules core alone: the measure for the fast
/// counters of perft/counter.hpp. Throws Cancelled soon after a stop.
std::uint64_t perft(const Position& position, int depth, const std::stop_token& stop = {});

}  // namespace warpmate
