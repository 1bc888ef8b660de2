// The opening tree as a table.
#pragma once

#include <cstdint>
#include <stop_token>

#include "io/output.hpp"
#include "openings/tree.hpp"
#include "report/tables/table.hpp"

namespace warpmate {

/// Writes a row for each move that at least `min_games` games played, and returns their number.
std::uint64_t write_opening_table(const OpeningTree& tree, std::uint32_t min_games,
                                  RowFormat format, io::Output& output,
                                  const std::stop_token& stop);

}  // namespace warpmate
