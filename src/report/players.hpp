// The table with a row for each player.
#pragma once

#include "report/row.hpp"
#include "report/summary.hpp"

namespace warpmate {

void write_player_row(std::string& out, RowFormat format, std::string_view name,
                      const PlayerTotals& totals);

}  // namespace warpmate
