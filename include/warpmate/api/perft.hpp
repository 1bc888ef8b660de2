// Counting move sequences on the CPU or on GPUs. Part of the supported surface.
#pragma once

#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "warpmate/chess/position.hpp"
#include "warpmate/perft/count.hpp"

namespace warpmate {

/// Each does what the option of `perft` with that name does.
struct PerftOptions {
  std::string device = "auto";
  int threads = 0;  // 0 for every core
  int hash = 1024;  // in MiB
};

/// The number of move sequences of `depth` plies, from 0 to 64. It writes no checkpoint.
Count run_perft(const Position& position, int depth, const PerftOptions& options = {},
                const std::stop_token& stop = {});
/// One count for each position, from all the devices at once.
std::vector<Count> run_perft(std::span<const Position> positions, int depth,
                             const PerftOptions& options = {}, const std::stop_token& stop = {});

}  // namespace warpmate
