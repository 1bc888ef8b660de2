// The analysis of one game as a state machine: screening and deepening, verifying, and then marks
// and puzzles. It sees nothing but the game, the settings and the results of its own requests, so
// its notes are the same in any company and on any device.
#pragma once

#include <memory>

#include "analysis/analyse.hpp"
#include "backend/scheduler.hpp"

namespace warpmate {

/// It sets `notes` when it is done. The game's moves must last until then; its evals need not.
std::unique_ptr<SearchPlan> plan_analysis(const MainLine& game, const AnalysisSettings& settings,
                                          GameNotes& notes);

}  // namespace warpmate
