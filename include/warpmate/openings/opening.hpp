// The name of a game's opening.
#pragma once

#include <optional>
#include <string>

namespace warpmate {

struct Opening {
  std::string eco;
  std::string name;
  /// How many plies had been played when the game was last in a line of the tables of openings.
  std::optional<int> theory_plies{};
};

}  // namespace warpmate
