// The [%eval] and [%wm] commands inside comments.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pgn/game.hpp"
#include "warpmate/analysis/notes.hpp"

namespace warpmate {

/// "1.75", "0.3", "0.0" or "#-3".
std::string eval_text(Eval eval);

/// The last [%eval] of a comment that can be read. A depth after a comma is passed over.
std::optional<Eval> read_eval(std::string_view comment);
/// What a valid game's comments say of each position of its main line, from the start on.
std::vector<std::optional<Eval>> written_evals(const pgn::Game& game);

/// The seconds of a comment's [%clk].
std::optional<double> read_clock(std::string_view comment);

/// A comment without any of its commands.
std::string words_of(std::string_view comment);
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
