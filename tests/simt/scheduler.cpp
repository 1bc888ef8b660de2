// Code here that runs on a lane's fiber must not allocate or call memcpy. ThreadSanitizer
// intercepts those even in code that it does not instrument, and would see the lanes race.
#include "scheduler.hpp"

#include <algorithm>
#include <vector>

#include "collectives.hpp"
#include "fault.hpp"
#include "memory.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the names are CUDA's.
thread_local constinit warpmate::simt::Coordinate threadIdx, blockIdx, blockDim, gridDim;

namespace warpmate::simt {
namespace {

struct Running {
  const Launch* launch = nullptr;
  Lane* lane = nullptr;
  Fiber* fiber = nullptr;
  void* shared_memory = nullptr;
};

thread_local constinit Running running;

void run_thread() {
  running.launch->body();
  running.lane->exited = true;
}

void require_kernel() {
  if (running.lane == nullptr) fault("device code was called outside a launch");
}

class Block {
 public:
  Block(const Launch& launch, unsigned index, std::deque<Fiber>::iterator fiber)
      : launch_(&launch), shared_memory_(launch.shape.shared_bytes, kGarbage) {
    for (unsigned thread = 0; thread < launch.shape.threads; ++thread, ++fiber) {
      lanes_.push_back({.block = index, .thread = thread, .identity = fiber->identity()});
      fibers_.push_back(&*fiber);
    }
  }

  /// Runs each lane that can run, up to its next collective. Returns whether there was one.
  bool advance(std::int64_t step_limit) {
    bool ran = false;
    // The order turns round each time, so that code which relies on one order gives wrong results.
    backwards_ = !backwards_;
    for (std::size_t turn = 0; turn < lanes_.size(); ++turn) {
      Lane& lane = lanes_[backwards_ ? lanes_.size() - 1 - turn : turn];
      if (!lane.can_run()) continue;
      if (++lane.steps > step_limit) {
        fault("block ", lane.block, " thread ", lane.thread, " passed the step limit of ",
              step_limit);
      }
      resume(lane);
      ran = true;
    }
    collectives_.settle(lanes_);
    return ran;
  }

 private:
  void resume(Lane& lane) {
    threadIdx.x = lane.thread;
    blockIdx.x = lane.block;
    running = {launch_, &lane, fibers_[lane.thread], shared_memory_.data()};
    running.fiber->resume();
    running.lane = nullptr;
  }

  const Launch* launch_;
  std::vector<unsigned char> shared_memory_;
  std::vector<Lane> lanes_;
  std::vector<Fiber*> fibers_;
  Collectives collectives_;
  bool backwards_ = false;
};

}  // namespace

std::int64_t meet(const Request& request) {
  require_kernel();
  Lane& lane = *running.lane;
  lane.request = &request;
  running.fiber->suspend();
  return lane.result;
}

void give_way() {
  require_kernel();
  running.fiber->suspend();
}

void* block_memory() {
  require_kernel();
  return running.shared_memory;
}

void Scheduler::run(const Launch& launch, const Machine& machine) {
  gridDim.x = launch.shape.blocks;
  blockDim.x = launch.shape.threads;
  const unsigned resident = machine.multiprocessors * machine.resident_blocks;
  for (unsigned first = 0; first < launch.shape.blocks; first += resident) {
    run_wave(launch, first, std::min(resident, launch.shape.blocks - first), machine.step_limit);
  }
}

void Scheduler::run_wave(const Launch& launch, unsigned first_block, unsigned blocks,
                         std::int64_t step_limit) {
  const unsigned threads = launch.shape.threads;
  while (fibers_.size() < blocks * threads) fibers_.emplace_back(run_thread);
  std::deque<Block> wave;
  for (unsigned block = 0; block < blocks; ++block) {
    wave.emplace_back(launch, first_block + block, fibers_.begin() + block * threads);
  }
  order_with_host(blocks * threads);
  for (bool ran = true; ran;) {
    ran = false;
    for (Block& block : wave) ran |= block.advance(step_limit);
  }
  order_with_host(blocks * threads);
}

/// A barrier between the host and the first `lanes` fibers.
void Scheduler::order_with_host(std::size_t lanes) {
  tsan::Identity host = tsan::current_identity();
  for (const auto step : {tsan::release, tsan::acquire}) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      tsan::act_as(fibers_[lane].identity());
      step(&host_token_);
    }
    tsan::act_as(host);
    step(&host_token_);
  }
}

}  // namespace warpmate::simt
