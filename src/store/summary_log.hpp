// What the totals need of each game, as a line of JSON. docs/formats.md describes it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "report/summary.hpp"

namespace warpmate {

/// With its line end.
std::string summary_line(const GameSummary& game);
/// Of any version so far; a job that was resumed after an upgrade has both. Nothing if damaged.
std::optional<GameSummary> read_summary_line(std::string_view line);

}  // namespace warpmate
