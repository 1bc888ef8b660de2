#include "kernels/evaluate.hpp"
#include "kernels/warp.cuh"

namespace warpmate::gpu {
namespace {

__global__ void __launch_bounds__(Warp::kWidth) evaluate_kernel(const EvaluateLaunch arguments) {
  for (std::uint32_t i = blockIdx.x; i < arguments.count; i += gridDim.x) {
    const Position position = arguments.positions[i];
    const Score score =
        evaluate(Warp{}, *arguments.network, position, arguments.scratch[blockIdx.x]);
    if (Warp::lane() == 0) arguments.scores[i] = score;
  }
}

}  // namespace

void launch_evaluate(const EvaluateLaunch& arguments, unsigned warps, StreamHandle stream) {
  launch(evaluate_kernel, {.blocks = warps, .threads = Warp::kWidth}, stream, arguments);
}

}  // namespace warpmate::gpu
