#include "warpmate/backend/gpu.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "backend/channel.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate {
namespace {

constexpr int kOldestCapability = 75;

/// Each caller borrows a channel, so that several batches overlap on the device.
class GpuBackend final : public Backend {
 public:
  GpuBackend(const Network& network, const GpuInfo& gpu, const GpuOptions& options) : gpu_(gpu) {
    gpu::use_device(gpu.ordinal);
    const gpu::Stream stream;
    network_.upload({&network, 1}, stream);
    stream.wait();
    const int resident = options.warps_per_multiprocessor > 0
                             ? options.warps_per_multiprocessor
                             : gpu::search_warps_per_multiprocessor();
    limits_ = {.memory = gpu::free_device_memory() / 100 * options.memory_percent / options.streams,
               .warps = static_cast<std::size_t>(resident) * gpu.multiprocessors,
               .slice_nodes = options.slice_nodes};
    for (int i = 0; i < options.streams; ++i) {
      idle_.push_back(&channels_.emplace_back(network_.on_device(), limits_));
    }
  }

  [[nodiscard]] std::string name() const override { return name_of(gpu_); }

  [[nodiscard]] Capacity appetite(std::uint32_t /*nodes*/) const override {
    // Two units for each warp: the card stays full while a batch's last rounds trickle out.
    constexpr std::size_t kPositionsPerWarp = 16;
    return {static_cast<int>(channels_.size()),
            std::min(kPositionsPerWarp * limits_.warps, gpu::Channel::most_jobs(limits_.memory))};
  }

  std::vector<SearchResult> search(const Batch& batch, const std::stop_token& stop) override {
    if (batch.jobs().empty()) return {};
    const std::size_t units = batch.units().size();
    if (units > most_units_) return search_in_parts(batch, stop);
    try {
      return borrow(stop)->search(batch, [&](std::uint32_t finished) {
        count_finished(finished);
        throw_if_stopped(stop);
      });
    } catch (const gpu::OutOfMemory&) {
      // Another process has taken memory that was free at the start.
      if (units == 1) throw;
      most_units_ = units / 2;
      return search_in_parts(batch, stop);
    }
  }

  std::vector<Score> evaluate(std::span<const Position> positions) override {
    std::vector<Score> scores = borrow({})->evaluate(positions);
    count_finished(scores.size());
    return scores;
  }

 private:
  using Loan = std::unique_ptr<gpu::Channel, std::function<void(gpu::Channel*)>>;

  std::vector<SearchResult> search_in_parts(const Batch& batch, const std::stop_token& stop) {
    std::vector<SearchResult> results;
    for (std::span rest = batch.units(); !rest.empty();) {
      const std::size_t count = std::min<std::size_t>(rest.size(), most_units_);
      std::ranges::copy(search(batch.only(rest.first(count)), stop), std::back_inserter(results));
      rest = rest.subspan(count);
    }
    return results;
  }

  Loan borrow(const std::stop_token& stop) {
    gpu::use_device(gpu_.ordinal);
    std::unique_lock lock(mutex_);
    if (!returned_.wait(lock, stop, [&] { return !idle_.empty(); })) throw Cancelled();
    Loan loan(idle_.back(), [this](gpu::Channel* channel) {
      const std::scoped_lock returning(mutex_);
      idle_.push_back(channel);
      returned_.notify_one();
    });
    idle_.pop_back();
    return loan;
  }

  GpuInfo gpu_;
  gpu::ChannelLimits limits_{};
  std::atomic<std::size_t> most_units_ = SIZE_MAX;  // in one batch
  gpu::StagedArray<Network> network_;
  std::deque<gpu::Channel> channels_;
  std::mutex mutex_;
  std::condition_variable_any returned_;
  std::vector<gpu::Channel*> idle_;
};

}  // namespace

GpuSurvey survey_gpus() {
  const gpu::DeviceSurvey found = gpu::survey_devices();
  GpuSurvey survey{{}, found.problem};
  for (const gpu::DeviceInfo& device : found.devices) {
    const std::string problem =
        device.capability < kOldestCapability
            ? device.name + " is older than compute capability 7.5, the first that is supported"
            : "";
    survey.gpus.push_back({device.ordinal, device.name, device.capability, device.multiprocessors,
                           device.memory, problem});
  }
  return survey;
}

std::unique_ptr<Backend> make_gpu_backend(const Network& network, const GpuInfo& gpu,
                                          const GpuOptions& options) {
  return std::make_unique<GpuBackend>(network, gpu, options);
}

}  // namespace warpmate
