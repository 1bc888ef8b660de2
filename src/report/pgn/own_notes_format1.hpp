// The marker of format 1 has no checksums, so its notes are known by the few forms that they took.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "report/pgn/remarks.hpp"

namespace warpmate::format1 {

/// The first run of sentences that format 1 could have written; empty if there is none.
std::string_view find_words(std::string_view text, bool names_best_move);

/// The move of the first "Nf3 was best."
std::string best_move_in(std::string_view text);

/// The index of the better line that begins with that move, or `npos` unless only one line can be.
std::size_t find_line(std::span<const Remark> remarks, const Position& before,
                      std::string_view best_move);

}  // namespace warpmate::format1
