#pragma once

#include <deque>

#include "fiber.hpp"
#include "runtime/launch.cuh"
#include "simt/control.hpp"

namespace warpmate::simt {

/// Runs kernels on the calling thread. It keeps its fibers, which ThreadSanitizer is slow to make.
class Scheduler {
 public:
  void run(const Launch& launch, const Machine& machine);

 private:
  void run_wave(const Launch& launch, unsigned first_block, unsigned blocks,
                std::int64_t step_limit);
  void order_with_host(std::size_t lanes);

  std::deque<Fiber> fibers_;
  char host_token_ = 0;
};

}  // namespace warpmate::simt
