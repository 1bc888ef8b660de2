// Takes the place of the rest of this folder when there is no CUDA compiler.
#include <stdexcept>

#include "warpmate/backend/gpu.hpp"
#include "warpmate/perft/counter.hpp"

namespace warpmate {

GpuSurvey survey_gpus() { return {{}, "this warpmate was built without CUDA"}; }

std::unique_ptr<Backend> make_gpu_backend(const Network& /*network*/, const GpuInfo& /*gpu*/,
                                          const GpuOptions& /*options*/) {
  throw std::runtime_error(survey_gpus().problem);
}

std::unique_ptr<PerftCounter> make_gpu_counter(const GpuInfo& /*gpu*/,
                                               const GpuPerftOptions& /*options*/) {
  throw std::runtime_error(survey_gpus().problem);
}

}  // namespace warpmate
