// The [%wm] command, which marks our notes.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/remarks.hpp"
#include "warpmate/analysis/notes.hpp"

namespace warpmate {

/// Says which of a move's notes are ours, besides the comment that it opens.
struct OwnNotes {
  int glyph = 0;
  std::size_t variations = 0;
};

std::string marker_text(OwnNotes notes);
std::optional<OwnNotes> read_marker(std::string_view comment);

}  // namespace warpmate
