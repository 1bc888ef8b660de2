// The names that assessment.hpp had in release 0.1.
#pragma once

#include "warpmate/analysis/assessment.hpp"

namespace warpmate {

using Story = GameAssessment;
using ToldMove = AssessedMove;

inline Story tell_story(const MainLine& game) { return assess(game); }

}  // namespace warpmate
