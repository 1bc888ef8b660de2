// Which positions of a game are worth more search.
#pragma once

#include "findings.hpp"

namespace warpmate {

/// How often the budget of the first look should be doubled there.
int level_deserved(const Findings& findings, std::size_t ply);

/// Whether the move from there is an error, or nearly one.
bool is_suspect(const Findings& findings, std::size_t ply);

}  // namespace warpmate
