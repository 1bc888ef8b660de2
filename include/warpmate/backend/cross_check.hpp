// Holds one back end to the results of another.
#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "warpmate/backend/self_play.hpp"

namespace warpmate {

/// Positions that reach the corners of the rules and of the search's fixed arrays.
std::vector<Position> awkward_positions();

/// The awkward positions and every position of `games`, with their histories, with budgets up to
/// `nodes`, in units of several lengths, and with every way of restricting the root's moves.
Batch trial_batch(std::span<const PlayedGame> games, std::uint32_t nodes);

/// A sentence for each job whose search or static score differs between the two.
std::vector<std::string> cross_check(Backend& tested, Backend& reference, const Batch& batch,
                                     const std::stop_token& stop = {});

}  // namespace warpmate
