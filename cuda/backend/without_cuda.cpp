// Takes the place of the rest of this folder when there is no CUDA compiler.
#include <filesystem>
#include <stdexcept>

#include "backend/gpu.hpp"
#include "perft/counter.hpp"

namespace warpmate {

GpuSurvey survey_gpus() {
  std::error_code ignored;
  return {{},
          "this warpmate was built without CUDA. scripts/run.sh builds one with it, where it finds "
          "a card",
          std::filesystem::exists("/proc/driver/nvidia/version", ignored)};
}

std::string driver_fault() {
  const GpuSurvey survey = survey_gpus();
  return survey.is_fault ? survey.problem : "";
}

std::unique_ptr<Backend> make_gpu_backend(const Networks& /*networks*/, const GpuInfo& /*gpu*/,
                                          const GpuOptions& /*options*/) {
  throw std::runtime_error(survey_gpus().problem);
}

std::unique_ptr<PerftCounter> make_gpu_counter(const GpuInfo& /*gpu*/,
                                               const GpuPerftOptions& /*options*/) {
  throw std::runtime_error(survey_gpus().problem);
}

}  // namespace warpmate
