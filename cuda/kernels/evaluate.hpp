// The static evaluation kernel: each block is one warp, which scores every so many positions.
#pragma once

#include <cstdint>

#include "runtime/api.hpp"
#include "warpmate/engine/evaluate.hpp"

namespace warpmate::gpu {

/// All pointers are to device memory.
struct EvaluateLaunch {
  const Network* network;
  const Position* positions;
  Score* scores;
  std::uint32_t count;
  EvaluationScratch* scratch;  // one for each warp
};

void launch_evaluate(const EvaluateLaunch& arguments, unsigned warps, StreamHandle stream);

}  // namespace warpmate::gpu
