// The HTML report: one file, whose script draws everything from the JSON in it.
#pragma once

#include <string>

#include "report/summary.hpp"

namespace warpmate {

/// For `GameSummary::page_game`. The record needs its remarks.
std::string page_game_of(const GameRecord& game);

std::string page_of(const Summary& summary);

}  // namespace warpmate
