// The [%eval] and [%wm] commands inside comments.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "warpmate/analysis/notes.hpp"

namespace warpmate {

/// "1.75", "0.3", "0.0" or "#-3".
std::string eval_text(Eval eval);

/// What is left of a comment without its [%eval] commands, or nothing if it has none.
std::optional<std::string> without_evals(std::string_view comment);

/// Says which of a move's notes are ours, besides the comment that it opens.
struct OwnNotes {
  int glyph = 0;
  std::size_t variations = 0;
};

std::string marker_text(OwnNotes notes);
std::optional<OwnNotes> read_marker(std::string_view comment);

}  // namespace warpmate
