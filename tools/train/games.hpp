// The games that training starts from.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "warpmate/analysis/judgement.hpp"
#include "warpmate/chess/position.hpp"

namespace warpmate::train {

struct Game {
  Position start;
  std::vector<Move> moves;
  std::vector<std::optional<Eval>> evals;  // of the start, and after each move
};

/// The distinct valid games of `paths`. A game is left out if one in `excepted` has its moves, or
/// starts from one of its positions, or shares a middlegame position with it past move 15: another
/// database may have the same game with a few moves more or in another order.
std::vector<Game> read_games(std::span<const std::string> paths,
                             std::span<const std::string> excepted);

}  // namespace warpmate::train
