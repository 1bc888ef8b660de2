#include "warpmate/api/perft.hpp"

#include <stdexcept>

#include "jobs/perft/count.hpp"

namespace warpmate {

Count run_perft(const Position& position, int depth, const PerftOptions& options,
                const std::stop_token& stop) {
  if (depth < 0 || depth > kMaxPerftDepth) throw std::invalid_argument("depth: expected 0 to 64");
  if (options.hash < 0) throw std::invalid_argument("hash: expected at least 0");
  PerftSettings settings;
  settings.hash_megabytes = options.hash;
  settings.keeps_checkpoints = false;
  const DeviceChoice devices(options.device, options.threads);
  PerftObserver silent;
  const PerftTask task{position, depth};
  return PerftCounting{settings, devices, silent, stop}.count({&task, 1}).front();
}

}  // namespace warpmate
