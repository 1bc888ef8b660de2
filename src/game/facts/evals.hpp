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

/// These are for a game whose status is Ok. An [%eval] counts before any other form.
Evals read_evals(const CheckedGame& game);
/// A command that `read_evals` leaves unread because its comma may mean two things. Empty for none.
std::string_view find_ambiguous_eval(const CheckedGame& game);

/// Whether `read_evals` gives those of the two players of an engine match. The difference between
/// two of them shows how the engines disagree, and not what a move has cost.
bool has_players_evals(const CheckedGame& game);
/// For `MainLine::unjudged`: the moves from a match's opening book and, if the game's own evals are
/// used, the moves beside a player's eval.
std::vector<std::size_t> unjudged_moves(const CheckedGame& game, bool uses_its_evals);

}  // namespace warpmate
