// Opening books in the Polyglot format, which most engines and chess programs read.
#pragma once

#include <cstdint>
#include <stop_token>

#include "io/output.hpp"
#include "openings/tree.hpp"

namespace warpmate {

/// Writes the moves that at least `min_games` games played, and returns the number of entries. A
/// move's weight is its games, scaled down in a position where they would pass 16 bits.
std::uint64_t write_polyglot(const OpeningTree& tree, std::uint32_t min_games, io::Output& output,
                             const std::stop_token& stop);

}  // namespace warpmate
