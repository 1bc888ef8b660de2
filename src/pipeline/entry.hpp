#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "game/checked_game.hpp"
#include "report/rows.hpp"
#include "warpmate/analysis/notes.hpp"

namespace warpmate {

/// One game or position on its way from the input to the output.
struct Entry {
  CheckedGame game;
  /// The share of all input that ends with it, where the size of the input is known.
  std::optional<double> share_read;
  /// How much it asks of a back end.
  std::size_t positions = 0;
  GameNotes notes;
  bool engine_failed = false;  // on it, or before its turn came
  Evaluation evaluation;
  std::string output;
};

}  // namespace warpmate
