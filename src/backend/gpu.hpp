// The back end that searches on a CUDA device. A build without CUDA has the same functions, and
// finds no device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "backend/backend.hpp"

namespace warpmate {

struct Networks;

struct GpuInfo {
  int ordinal = 0;
  std::string name;
  int capability = 0;  // 90 for sm_90
  int multiprocessors = 0;
  std::size_t memory = 0;
  std::string problem;  // why it cannot be used; empty if it can
};

/// "cuda:0 (NVIDIA H100)"
inline std::string name_of(const GpuInfo& gpu) {
  return "cuda:" + std::to_string(gpu.ordinal) + " (" + gpu.name + ")";
}

struct GpuSurvey {
  std::vector<GpuInfo> gpus;
  std::string problem;    // why there is none
  bool is_fault = false;  // the machine has a driver, and hides no GPU on purpose
};

/// Does not throw on a machine with no driver or no GPU.
GpuSurvey survey_gpus();

/// Why this program cannot use the machine's NVIDIA driver, and what to do. It is empty if it can,
/// or if there is none. Unlike a survey, it starts no GPU.
std::string driver_fault();

/// The launch settings. None of them changes a result.
struct GpuOptions {
  /// Launches that are queued at once. While the host reads the results of one, the next runs.
  int streams = 2;
  /// Searches on each multiprocessor; 0 for as many as fit.
  int warps_per_multiprocessor = 0;
  /// A launch ends when one warp has searched so many nodes. Results come back between launches.
  std::uint32_t slice_nodes = 1024;
  /// The most that is taken of the memory that is free at the start.
  int memory_percent = 90;
  /// See `Backend::planning_threads`.
  int planning_threads = 1;
};

/// Throws std::runtime_error, naming the cause, if the device cannot be used.
std::unique_ptr<Backend> make_gpu_backend(const Networks& networks, const GpuInfo& gpu,
                                          const GpuOptions& options = {});

}  // namespace warpmate
