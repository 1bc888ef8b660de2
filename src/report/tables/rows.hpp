// The lines that `validate` prints, for people and as JSON. None has its line end.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/checked_game.hpp"
#include "warpmate/analysis/notes.hpp"

namespace warpmate {

/// "1.75", "0.3", "0.0" or "#-3".
std::string eval_text(Eval eval);

/// "games.pgn:412:17: error: game 9 (White - Black): 31. Qxe1 is illegal: no queen reaches e1"
std::string diagnostic_line(const CheckedGame& game, const pgn::Diagnostic& diagnostic);
std::string validation_json(const CheckedGame& game);

}  // namespace warpmate
