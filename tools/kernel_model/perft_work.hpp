// Measures the kernel of a perft's last two plies.
#pragma once

#include "kernel_model/measurement.hpp"
#include "warpmate/chess/position.hpp"

namespace warpmate::kernel_model {

struct TreeSample {
  int plies = 5;    // from the root to the positions that the kernel is given
  int tiles = 512;  // runs of 32 neighbours in that level of the tree
  int seed = 1;
};

Measurement measure_perft(const Position& root, const TreeSample& sample,
                          const CardSettings& settings);

}  // namespace warpmate::kernel_model
