#pragma once

#include "warpmate/chess/position.hpp"

namespace warpmate {

// The count at depth 2, from each compilation of leaves.cpp.
int two_plies_baseline(const Position& position);
int two_plies_avx2(const Position& position);
int two_plies_avx512(const Position& position);

}  // namespace warpmate
