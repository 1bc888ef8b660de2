#include "backend/gpu.hpp"

#include <algorithm>

#include "backend/dispatcher.hpp"
#include "backend/evaluator.hpp"
#include "backend/pool.hpp"

namespace warpmate {
namespace {

constexpr int kOldestCapability = 75;
/// Static evaluation gets this part of the memory, and the search the rest.
constexpr std::size_t kEvaluationShareDivisor = 32;

/// A part at a time, because pinning memory takes longer than copying it.
template <typename AnyNetwork>
void upload(const AnyNetwork* network, gpu::DeviceBuffer<AnyNetwork>& buffer) {
  if (network == nullptr) return;
  constexpr std::size_t kPartBytes = 4 << 20;
  buffer.reserve(1);
  gpu::Staging staging;
  const gpu::Stream stream;
  const std::span bytes = std::as_bytes(std::span(network, 1));
  for (std::size_t done = 0; done < bytes.size(); done += kPartBytes) {
    staging.upload(bytes.subspan(done, std::min(kPartBytes, bytes.size() - done)),
                   reinterpret_cast<std::byte*>(buffer.data()) + done, stream);
  }
}

class GpuBackend final : public Backend {
 public:
  GpuBackend(const Networks& networks, const GpuInfo& gpu, const GpuOptions& options)
      : gpu_(gpu), planning_threads_(options.planning_threads), evaluators_(options.streams) {
    gpu::use_device(gpu.ordinal);
    upload(networks.small, small_);
    upload(networks.large, large_);
    const int resident = options.warps_per_multiprocessor > 0
                             ? options.warps_per_multiprocessor
                             : gpu::search_warps_per_multiprocessor();
    const std::size_t memory = gpu::free_device_memory() / 100 * options.memory_percent;
    evaluator_memory_ = memory / kEvaluationShareDivisor / options.streams;
    limits_ = {.memory = memory - memory / kEvaluationShareDivisor,
               .warps = static_cast<std::size_t>(resident) * gpu.multiprocessors,
               .slice_nodes = options.slice_nodes,
               .launches = static_cast<std::size_t>(options.streams)};
  }

  [[nodiscard]] std::string name() const override { return name_of(gpu_); }

  [[nodiscard]] Capacity capacity(std::uint32_t nodes) const override {
    // A game in its later rounds has only a few units to search, so there is about one a warp.
    constexpr std::size_t kPositionsAWarp = 64;
    if (nodes > 0) return {1, kPositionsAWarp * limits_.warps};
    return {static_cast<int>(limits_.launches),
            gpu::Evaluator::most_positions(limits_.warps, evaluator_memory_)};
  }

  [[nodiscard]] int planning_threads() const override { return planning_threads_; }

  /// Several callers take turns, each until the device has nothing left of theirs.
  void serve(TaskSource& tasks, std::uint32_t /*nodes*/, const std::stop_token& stop) override {
    gpu::use_device(gpu_.ordinal);
    const auto make = [&] { return std::make_unique<gpu::Dispatcher>(networks(), limits_); };
    const auto count = [&](std::size_t requests) { count_finished(requests); };
    while (tasks.wait(stop)) {
      dispatcher_.lend(stop, make,
                       [&](gpu::Dispatcher& dispatcher) { dispatcher.run(tasks, count, stop); });
    }
  }

  std::vector<Score> evaluate(std::span<const Position> positions) override {
    gpu::use_device(gpu_.ordinal);
    const auto make = [&] {
      return std::make_unique<gpu::Evaluator>(networks(), limits_.warps, evaluator_memory_);
    };
    std::vector<Score> scores;
    evaluators_.lend({}, make,
                     [&](gpu::Evaluator& evaluator) { scores = evaluator.evaluate(positions); });
    count_finished(scores.size());
    return scores;
  }

 private:
  [[nodiscard]] Networks networks() const { return {small_.data(), large_.data()}; }

  GpuInfo gpu_;
  int planning_threads_;
  gpu::SearchLimits limits_{};
  std::size_t evaluator_memory_ = 0;
  gpu::DeviceBuffer<Network> small_;
  gpu::DeviceBuffer<large::Network> large_;
  Pool<gpu::Dispatcher> dispatcher_{1};
  Pool<gpu::Evaluator> evaluators_;
};

}  // namespace

GpuSurvey survey_gpus() {
  const gpu::DeviceSurvey found = gpu::survey_devices();
  GpuSurvey survey{{}, found.problem, found.is_fault};
  for (const gpu::DeviceInfo& device : found.devices) {
    const std::string problem =
        device.capability < kOldestCapability
            ? device.name + " is too old: a card needs compute capability 7.5 or later"
            : "";
    survey.gpus.push_back({device.ordinal, device.name, device.capability, device.multiprocessors,
                           device.memory, problem});
  }
  return survey;
}

std::string driver_fault() { return gpu::why_driver_is_too_old(); }

std::unique_ptr<Backend> make_gpu_backend(const Networks& networks, const GpuInfo& gpu,
                                          const GpuOptions& options) {
  return std::make_unique<GpuBackend>(networks, gpu, options);
}

}  // namespace warpmate
