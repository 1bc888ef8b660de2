// The HTML report: one file, whose script draws everything from the JSON in it.
#pragma once

#include <string>

#include "report/summary.hpp"

namespace warpmate {

/// For `Digest::page_game`.
std::string page_game_of(const GameReport& report);

std::string page_of(const Summary& summary);

}  // namespace warpmate
