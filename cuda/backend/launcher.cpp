#include "backend/launcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace warpmate::gpu {
namespace {

// Enough that even searches of a few dozen nodes keep a launch busy.
constexpr std::size_t kQueuedUnitsAWarp = 16;
constexpr std::size_t kRequestsAWarp = 64;

}  // namespace

void throw_too_little_memory(std::size_t bytes_needed) {
  throw DeviceError(fmt::format("the GPU has too little free memory: one search needs {} KB",
                                (sizeof(SearchState) + bytes_needed) / 1024));
}

Launcher::Launcher(const Networks& networks, const SearchLimits& limits)
    : networks_(networks), slots_(limits.launches) {
  if (limits.memory < sizeof(SearchState)) throw_too_little_memory(0);
  std::size_t count =
      std::clamp<std::size_t>(limits.memory / 2 / sizeof(SearchState), 1, limits.warps);
  for (; warps() == 0; count /= 2) {
    try {
      // Another process may have taken memory that was free at the start, and the tables need some.
      if (count == 1 || 2 * count * sizeof(SearchState) <= free_device_memory())
        states_.reserve(count);
    } catch (const OutOfMemory&) {
      if (count == 1) throw;
    }
  }
  work_.reserve(warps());
  queue_.reserve(std::bit_ceil(kQueuedUnitsAWarp * warps()));
  counters_.reserve(1);
  finished_.reserve(kRequestsAWarp * warps());
  zero_on_device(states_.data(), warps() * sizeof(SearchState), stream_.handle());
  zero_on_device(work_.data(), warps() * sizeof(WarpWork), stream_.handle());
  zero_on_device(counters_.data(), sizeof(QueueCounters), stream_.handle());
  // A launch fills only the start of what is copied back.
  zero_on_device(finished_.data(), most_requests() * sizeof(FinishedRequest), stream_.handle());
}

std::size_t Launcher::device_bytes() const {
  return warps() * (sizeof(SearchState) + sizeof(WarpWork)) + queue_size() * sizeof(QueuedUnit) +
         sizeof(QueueCounters) + most_requests() * sizeof(FinishedRequest);
}

void Launcher::make_room_for(std::size_t requests) {
  if (requests <= most_requests()) return;
  stream_.wait();
  finished_.reserve(requests);
  zero_on_device(finished_.data(), requests * sizeof(FinishedRequest), stream_.handle());
}

void Launcher::copy_in(const Upload& upload, Slot& slot) {
  if (upload.units.empty()) return;
  slot.data.reserve(std::bit_ceil(upload.data.size()));
  std::ranges::copy(upload.data, slot.data.data());
  copy_to_device(upload.destination, slot.data.data(), upload.data.size(), stream_.handle());

  slot.units.reserve(queue_size());
  std::ranges::copy(upload.units, slot.units.data());
  for (std::span rest(slot.units.data(), upload.units.size()); !rest.empty();) {
    const std::size_t place = queue_end_ % queue_size();
    const std::span part = rest.first(std::min(rest.size(), queue_size() - place));
    copy_to_device(queue_.data() + place, part.data(), part.size_bytes(), stream_.handle());
    queue_end_ += part.size();
    rest = rest.subspan(part.size());
  }
}

void Launcher::launch(const Upload& upload, std::size_t unfinished_requests, bool is_crowded,
                      std::uint32_t slice_nodes) {
  Slot& slot = slots_[launched_++ % slots_.size()];
  slot.counters.reserve(1);
  slot.finished.reserve(most_requests());
  slot.unfinished_requests = unfinished_requests;
  copy_in(upload, slot);
  static_assert(offsetof(QueueCounters, launch) == 0);
  zero_on_device(counters_.data(), sizeof(QueueCounters::OfLaunch), stream_.handle());
  launch_search({.networks = networks_,
                 .queue = queue_.data(),
                 .queue_mask = static_cast<std::uint32_t>(queue_size() - 1),
                 .queue_end = queue_end_,
                 .counters = counters_.data(),
                 .finished = finished_.data(),
                 .work = work_.data(),
                 .states = states_.data(),
                 .slice_nodes = slice_nodes,
                 .is_crowded = is_crowded},
                static_cast<unsigned>(warps()), stream_.handle());
  copy_to_host(slot.counters.data(), counters_.data(), sizeof(QueueCounters), stream_.handle());
  copy_to_host(slot.finished.data(), finished_.data(),
               unfinished_requests * sizeof(FinishedRequest), stream_.handle());
  slot.done.record(stream_);
}

Launcher::Results Launcher::collect() {
  const Slot& slot = slots_[collected_++ % slots_.size()];
  slot.done.wait();
  const QueueCounters& counters = *slot.counters.data();
  if (counters.launch.requests_finished > slot.unfinished_requests)
    throw DeviceError("the GPU finished more searches than it was given");
  return {{slot.finished.data(), counters.launch.requests_finished}, counters.units_taken};
}

}  // namespace warpmate::gpu
