// The evals that a game's comments give, in the forms that docs/input.md lists.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "game/checked_game.hpp"
#include "warpmate/engine/eval.hpp"

namespace warpmate {

/// One for each position of the main line, from the start on.
using Evals = std::vector<std::optional<Eval>>;

/// What stands after "[%eval".
std::optional<Eval> read_eval(std::string_view value);
/// The last [%eval] of a comment that can be read.
std::optional<Eval> find_eval(std::string_view comment);

/// For a game whose status is Ok. An [%eval] counts before any other form.
Evals read_evals(const CheckedGame& game);

}  // namespace warpmate
