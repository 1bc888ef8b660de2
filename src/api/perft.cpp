#include "warpmate/api/perft.hpp"

#include <stdexcept>

#include "jobs/perft/count.hpp"

namespace warpmate {

std::vector<Count> run_perft(std::span<const Position> positions, int depth,
                             const PerftOptions& options, const std::stop_token& stop) {
  if (depth < 0 || depth > kMaxPerftDepth) throw std::invalid_argument("depth: expected 0 to 64");
  if (options.hash < 0) throw std::invalid_argument("hash: expected at least 0");
  PerftSettings settings;
  settings.hash_megabytes = options.hash;
  settings.keeps_checkpoints = false;
  const DeviceChoice devices(options.device, options.threads);
  PerftObserver silent;
  std::vector<PerftTask> tasks;
  tasks.reserve(positions.size());
  for (const Position& position : positions) tasks.push_back({position, depth});
  return PerftCounting{settings, devices, silent, stop}.count(tasks);
}

Count run_perft(const Position& position, int depth, const PerftOptions& options,
                const std::stop_token& stop) {
  return run_perft({&position, 1}, depth, options, stop).front();
}

}  // namespace warpmate
