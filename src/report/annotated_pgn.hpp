// A game with our notes, as docs/formats.md describes it.
#pragma once

#include <string>
#include <string_view>

#include "game/checked_game.hpp"
#include "warpmate/analysis/analyse.hpp"

namespace warpmate {

inline constexpr int kAnnotatedPgnFormat = 1;

/// The value of the Warpmate tag: "format 1; effort standard; net 3f9a1c".
std::string provenance(const AnalysisSettings& settings);

/// For a game whose status is Ok. Notes from an earlier run are replaced.
void write_annotated(std::string& out, const CheckedGame& game, const GameNotes& notes,
                     std::string_view provenance);

}  // namespace warpmate
