// Counts as decimal digits.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "warpmate/perft/count.hpp"

namespace warpmate {

std::string digits_of(Count count);
/// Nothing unless the text is all digits, and fits.
std::optional<Count> read_count(std::string_view text);

}  // namespace warpmate
