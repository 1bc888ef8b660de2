// The static evaluation kernel: each block is one warp, which scores a run of positions.
#pragma once

#include <cstdint>

#include "engine/evaluate.hpp"
#include "engine/networks.hpp"
#include "runtime/api.hpp"

namespace warpmate::gpu {

struct WarpScratch {
  EvaluationScratch small;
  large::SumsCache large;
};

/// All pointers are to device memory.
struct EvaluateLaunch {
  Networks networks;
  const Position* positions;
  Score* scores;
  std::uint32_t count;
  std::uint32_t run;     // the positions of each warp
  WarpScratch* scratch;  // one for each warp, all zero at first
};

void launch_evaluate(const EvaluateLaunch& arguments, unsigned warps, StreamHandle stream);

}  // namespace warpmate::gpu
