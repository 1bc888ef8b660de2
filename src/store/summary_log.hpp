// What the totals need of each game, as a line of JSON. docs/formats.md describes it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "report/record.hpp"
#include "report/summary.hpp"

namespace warpmate {

/// All from which the page's view of an annotated game is made.
struct PageFacts {
  std::uint64_t number;  // in the input, from 1
  std::string pgn;
  SearchFacts facts;  // with the opening
  std::optional<Color> student;
};

/// With its line end. `shown` is needed only if the game is on the page.
std::string summary_line(const GameSummary& game, const PageFacts* shown);
/// Of any version so far; a job that was resumed after an upgrade has several. Nothing if damaged.
std::optional<GameSummary> read_summary_line(std::string_view line);

}  // namespace warpmate
