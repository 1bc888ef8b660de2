// One game as the page's script gets it.
#pragma once

#include <string>

#include "warpmate/report/game_record.hpp"

namespace warpmate {

/// JSON, for `GameSummary::page_game`. The record needs its remarks.
std::string page_game_of(const GameRecord& game);

}  // namespace warpmate
