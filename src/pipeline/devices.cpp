#include "pipeline/devices.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <string_view>

#include "backend/allocation.hpp"
#include "backend/cpu.hpp"
#include "backend/cross_check.hpp"

namespace warpmate {
namespace {

constexpr std::string_view kCudaPrefix = "cuda:";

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

std::vector<GpuInfo> DeviceChoice::gpus(const Notify& notify) const {
  if (kind_ == Kind::Cpu) return {};
  const GpuSurvey survey = survey_gpus();
  if (kind_ == Kind::Cuda && survey.gpus.empty()) unusable(survey.problem);
  if (notify && survey.is_fault) notify("No GPU is used: " + survey.problem);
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
  for (const GpuInfo& gpu : survey.gpus) {
    if (notify && !gpu.problem.empty()) notify(name_of(gpu) + " is left out: " + gpu.problem);
  }
  std::vector<GpuInfo> own;
  for (const std::size_t index : own_gpus(chosen.size())) own.push_back(chosen[index]);
  return own;
}

void DeviceChoice::for_each_gpu(bool input_is_large,
                                const std::function<void(const GpuInfo&)>& open,
                                const Notify& notify) const {
  if (kind_ == Kind::Auto && !input_is_large) {
    // A first try is on a small file, and should not hide what would spoil the real job.
    const std::string fault = driver_fault();
    if (!fault.empty()) notify("No GPU is used: " + fault);
    return;
  }
  for (const GpuInfo& gpu : gpus(notify)) {
    try {
      open(gpu);
    } catch (const std::runtime_error& error) {
      if (kind_ == Kind::Cuda) throw;
      notify(name_of(gpu) + " is left out: " + error.what());
    }
  }
}

std::vector<std::unique_ptr<Backend>> DeviceChoice::open(bool input_is_large,
                                                         const Networks& networks,
                                                         const FailoverOptions& options) const {
  std::vector<std::unique_ptr<Backend>> backends;
  const auto open_gpu = [&](const GpuInfo& gpu) {
    const Sampling sampling = options.cross_checks ? kThoroughSampling : kLightSampling;
    std::unique_ptr<Backend> tested =
        make_gpu_backend(networks, gpu, {.planning_threads = std::max(threads_ - 1, 1)});
    std::unique_ptr<Backend> reference = make_cpu_backend(networks, {.threads = sampling.threads});
    if (tries_gpus) try_out(*tested, *reference);
    backends.push_back(make_cross_checked(std::move(tested), std::move(reference), sampling));
  };
  for_each_gpu(input_is_large, open_gpu, options.notify);
  if (options.cross_checks && backends.empty())
    options.notify("--cross-check has nothing to check, since this job uses no GPU");
  if (kind_ != Kind::Cuda) {
    // Each GPU has a thread that feeds it.
    const int spare = std::max(threads_ - static_cast<int>(backends.size()), 1);
    backends.push_back(
        make_cpu_backend(networks, {.threads = spare, .gives_way = !backends.empty()}));
  }
  return with_failover(std::move(backends), options);
}

}  // namespace warpmate
