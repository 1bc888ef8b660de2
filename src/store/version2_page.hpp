// Up to version 2, a checkpoint held each game of the page as that release's script read it.
#pragma once

#include <nlohmann/json.hpp>

#include "warpmate/report/game_record.hpp"

namespace warpmate::stored::version2 {

/// All that it says of the game, apart from the players' performances. The record points into
/// `game`. Throws nlohmann::json::exception or Damaged.
GameRecord record_of_page_game(const nlohmann::json& game);

}  // namespace warpmate::stored::version2
