#include "warpmate/pipeline/devices.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <string_view>

#include "backend/allocation.hpp"
#include "warpmate/backend/cpu.hpp"

namespace warpmate {
namespace {

constexpr std::string_view kCudaPrefix = "cuda:";
/// The sample of a large GPU's work is about as much as one core can search.
constexpr int kCrossCheckThreads = 2;

[[noreturn]] void reject(const std::string& device) {
  throw std::invalid_argument("--device " + device +
                              ": expected auto, cpu, cuda, or a list such as cuda:0,1");
}

std::vector<int> read_ordinals(const std::string& device) {
  std::vector<int> ordinals;
  const char* const end = device.data() + device.size();
  for (const char* next = device.data() + kCudaPrefix.size();; ++next) {
    int ordinal = -1;
    next = std::from_chars(next, end, ordinal).ptr;
    if (ordinal < 0 || (next != end && *next != ',')) reject(device);
    if (std::ranges::count(ordinals, ordinal) == 0) ordinals.push_back(ordinal);
    if (next == end) return ordinals;
  }
}

[[noreturn]] void unusable(const std::string& cause) {
  throw std::runtime_error("no usable GPU: " + cause);
}

}  // namespace

DeviceChoice::DeviceChoice(const std::string& device, int threads)
    : threads_(threads > 0 ? std::min(threads, core_allocation().usable) : available_cores()) {
  if (device == "cpu") {
    kind_ = Kind::Cpu;
  } else if (device == "cuda") {
    kind_ = Kind::Cuda;
  } else if (device.starts_with(kCudaPrefix)) {
    kind_ = Kind::Cuda;
    ordinals_ = read_ordinals(device);
  } else if (device != "auto") {
    reject(device);
  }
}

std::size_t DeviceChoice::large_input(std::uint32_t nodes) const {
  if (kind_ != Kind::Auto) return 0;
  // A GPU takes a second or so to start, and a warp is some 40 times slower than a core. So the
  // CPU must have both that long to work, and many more units than it has threads.
  constexpr std::size_t kNodesPerThread = 5'000'000;
  constexpr std::size_t kLeastPerThread = 500;
  constexpr std::size_t kMostReadAhead = 250'000;
  const std::size_t per_thread = std::max(kNodesPerThread / std::max(nodes, 1U), kLeastPerThread);
  return std::min(per_thread * threads_, kMostReadAhead);
}

std::vector<GpuInfo> DeviceChoice::gpus() const {
  if (kind_ == Kind::Cpu) return {};
  const GpuSurvey survey = survey_gpus();
  if (kind_ == Kind::Cuda && survey.gpus.empty()) unusable(survey.problem);
  std::vector<GpuInfo> chosen;
  for (const int ordinal : ordinals_) {
    const auto gpu = std::ranges::find(survey.gpus, ordinal, &GpuInfo::ordinal);
    if (gpu == survey.gpus.end()) {
      unusable("there is no cuda:" + std::to_string(ordinal) + "; see `warpmate devices`");
    }
    if (!gpu->problem.empty()) unusable(gpu->problem);
    chosen.push_back(*gpu);
  }
  if (!ordinals_.empty()) return chosen;
  std::ranges::copy_if(survey.gpus, std::back_inserter(chosen),
                       [](const GpuInfo& gpu) { return gpu.problem.empty(); });
  if (kind_ == Kind::Cuda && chosen.empty()) unusable(survey.gpus.front().problem);
  std::vector<GpuInfo> own;
  for (const std::size_t index : own_gpus(chosen.size())) own.push_back(chosen[index]);
  return own;
}

std::vector<std::unique_ptr<Backend>> DeviceChoice::open(bool input_is_large,
                                                         const Network& network,
                                                         const FailoverOptions& options) const {
  std::vector<std::unique_ptr<Backend>> backends;
  for (const GpuInfo& gpu :
       kind_ == Kind::Cuda || input_is_large ? gpus() : std::vector<GpuInfo>()) {
    try {
      std::unique_ptr<Backend> backend = make_gpu_backend(network, gpu);
      if (options.cross_checks)
        backend = make_cross_checked(std::move(backend),
                                     make_cpu_backend(network, {.threads = kCrossCheckThreads}));
      backends.push_back(std::move(backend));
    } catch (const std::runtime_error& error) {
      if (kind_ == Kind::Cuda) throw;
      options.notify(name_of(gpu) + " is left out: " + error.what());
    }
  }
  // Reading, planning and writing for one GPU keep about one core busy.
  const int spare = std::max(threads_ - static_cast<int>(backends.size()), 1);
  if (kind_ != Kind::Cuda) backends.push_back(make_cpu_backend(network, {.threads = spare}));
  return with_failover(std::move(backends), options);
}

}  // namespace warpmate
