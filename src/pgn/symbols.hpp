// The spellings of results and of annotation glyphs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace warpmate::pgn {

enum class Result : std::uint8_t { Unknown, WhiteWins, BlackWins, Draw };

std::optional<Result> read_result(std::string_view text);
/// "*", "1-0", "0-1" or "1/2-1/2".
std::string_view name_of(Result result);

/// The number that `$14`, `!?` or `+/=` stands for.
std::optional<std::uint8_t> read_glyph(std::string_view text);
/// The length of an evaluation symbol, such as `+-`, that is joined to the end of `word`, or 0.
std::size_t joined_glyph_length(std::string_view word);

/// From `!` to `?!`.
constexpr bool judges_move(int glyph) { return glyph >= 1 && glyph <= 6; }

}  // namespace warpmate::pgn
