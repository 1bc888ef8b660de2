// The library's supported surface, which docs/library.md describes. The other headers in this
// folder are only what these include.
#pragma once

// Files, games, annotation and perft.
#include "warpmate/api/annotator.hpp"
#include "warpmate/api/game.hpp"
#include "warpmate/api/perft.hpp"
#include "warpmate/api/pgn_files.hpp"

// What annotation says of a game.
#include "warpmate/analysis/efforts.hpp"
#include "warpmate/analysis/judgement.hpp"
#include "warpmate/analysis/notes.hpp"
#include "warpmate/report/game_record.hpp"

// The rules and notation.
#include "warpmate/chess/endings.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/chess/position.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/san.hpp"
#include "warpmate/notation/uci.hpp"

// What a stop request throws.
#include "warpmate/base/cancelled.hpp"
