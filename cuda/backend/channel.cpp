#include "backend/channel.hpp"

#include <algorithm>
#include <string>

#include "kernels/evaluate.hpp"

namespace warpmate::gpu {
namespace {

/// An eighth of a channel's memory is for jobs and results, and the rest for its warps.
constexpr std::size_t kJobShareDivisor = 8;

}  // namespace

std::size_t Channel::most_jobs(std::size_t memory) {
  constexpr std::size_t kBytesPerJob =
      sizeof(SearchJob) + sizeof(WorkUnit) + sizeof(Key) + sizeof(SearchResult);
  return std::max<std::size_t>(memory / kJobShareDivisor / kBytesPerJob / 2, 1);
}

unsigned Channel::reserve_warps(std::size_t wanted, std::size_t bytes_each) {
  const std::size_t room = limits_.memory - limits_.memory / kJobShareDivisor;
  const std::size_t most = std::min(limits_.warps, room / bytes_each);
  if (most == 0) {
    throw DeviceError("the GPU has too little free memory: one search needs " +
                      std::to_string(bytes_each / 1024) + " KB");
  }
  const std::size_t warps = std::min(wanted, most);
  if (warps * bytes_each > warp_memory_.capacity()) {
    warp_memory_.reserve(std::min(2 * warps, most) * bytes_each);
  }
  return static_cast<unsigned>(warps);
}

std::vector<SearchResult> Channel::search(const Batch& batch,
                                          const std::function<void(std::uint32_t)>& after_launch) {
  const unsigned warps =
      reserve_warps(batch.units().size(), warp_memory_bytes(batch.largest_hash_bits()));
  progress_.reserve(limits_.warps);
  results_.resize(batch.jobs().size());
  jobs_.upload(batch.jobs(), stream_);
  units_.upload(batch.units(), stream_);
  history_.upload(batch.history(), stream_);
  counters_.zero(1, stream_);
  zero_on_device(progress_.data(), warps * sizeof(UnitProgress), stream_.handle());

  const SearchLaunch arguments{
      .network = network_,
      .batch = {jobs_.on_device(), units_.on_device(), history_.on_device(), results_.on_device()},
      .unit_count = static_cast<std::uint32_t>(batch.units().size()),
      .counters = counters_.on_device(),
      .progress = progress_.data(),
      .warp_memory = warp_memory_.data(),
      .largest_hash_bits = batch.largest_hash_bits(),
      .slice_nodes = limits_.slice_nodes};
  for (std::uint32_t finished = 0; finished < batch.jobs().size();) {
    launch_search(arguments, warps, stream_.handle());
    const std::uint32_t total = counters_.download(stream_).front().jobs_finished;
    after_launch(total - finished);
    finished = total;
  }
  const std::span results = results_.download(stream_);
  return {results.begin(), results.end()};
}

std::vector<Score> Channel::evaluate(std::span<const Position> positions) {
  std::vector<Score> scores;
  scores.reserve(positions.size());
  while (!positions.empty()) {
    const std::size_t count = std::min(positions.size(), most_jobs(limits_.memory));
    const unsigned warps = reserve_warps(count, sizeof(EvaluationScratch));
    scores_.resize(count);
    positions_.upload(positions.first(count), stream_);
    launch_evaluate(
        {network_, positions_.on_device(), scores_.on_device(), static_cast<std::uint32_t>(count),
         reinterpret_cast<EvaluationScratch*>(warp_memory_.data())},
        warps, stream_.handle());
    const std::span part = scores_.download(stream_);
    scores.insert(scores.end(), part.begin(), part.end());
    positions = positions.subspan(count);
  }
  return scores;
}

}  // namespace warpmate::gpu
