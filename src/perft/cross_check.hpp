// Holds a perft counter to the rules core.
#pragma once

#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "perft/counter.hpp"

namespace warpmate {

/// A sentence for each position and depth up to `most_depth` at which the counter is wrong. It is
/// asked twice, so that its table has something to recall.
std::vector<std::string> cross_check(PerftCounter& tested, std::span<const Position> positions,
                                     int most_depth, const std::stop_token& stop = {});

/// Cross-checks the counter on a few shallow counts at once, and then on a position of every so
/// many calls. Throws Disagreement at a difference.
std::unique_ptr<PerftCounter> make_cross_checked(std::unique_ptr<PerftCounter> tested);

}  // namespace warpmate
