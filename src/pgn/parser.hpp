// From the text of one game to its tags and tokens. It knows nothing of legality.
#pragma once

#include "pgn/diagnostics.hpp"
#include "pgn/game.hpp"
#include "pgn/splitter.hpp"

namespace warpmate::pgn {

/// The result points into `record`. Parsing stops at the first error; without one, every variation
/// is closed.
Game parse_game(const Record& record, Diagnostics& diagnostics);

}  // namespace warpmate::pgn
