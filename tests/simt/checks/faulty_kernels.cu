// Kernels that CUDA leaves undefined stop the emulator, with a message that says why.
#include "simt/control.hpp"
#include "support.hpp"

namespace warpmate::simt {
namespace {

__global__ void outside_own_mask(int* /*out*/) { __syncwarp(0x7FFFFFFF); }

TEST(KernelFault, LaneOutsideItsOwnMask) {
  EXPECT_FAULT(run(outside_own_mask),
               "outside its own mask\n  block 0 thread 31 is at __syncwarp with mask 0x7fffffff "
               ".*faulty_kernels.cu:[0-9]+");
}

__global__ void vote_without(int* out, unsigned leaver) {
  if (threadIdx.x != leaver) out[threadIdx.x] = __any_sync(kAll, 1);
}

TEST(KernelFault, MaskNamesAnExitedLane) {
  EXPECT_FAULT(run(vote_without, {}, 9U), "a mask names lane 9, which has exited");
}

TEST(KernelFault, MaskNamesALaneBeyondTheBlock) {
  EXPECT_FAULT(run(vote_without, {.threads = 40}, 99U), "a mask names lane 8, .*never ran");
}

__global__ void different_kinds(int* out) {
  out[threadIdx.x] = threadIdx.x < 16 ? __any_sync(kAll, 1) : __shfl_sync(kAll, 1, 0);
}

TEST(KernelFault, LanesMeetAtDifferentCollectives) {
  EXPECT_FAULT(run(different_kinds),
               "different collectives.*thread 0 is at __any_sync.*thread 16 is at a shuffle");
}

__global__ void different_lines(int* out) {
  if (threadIdx.x < 32) {
    __syncthreads();
  } else {
    out[threadIdx.x] = 1;
    __syncthreads();
  }
}

TEST(KernelFault, ThreadsMeetAtDifferentBarriers) {
  EXPECT_FAULT(
      run(different_lines, {.threads = 64}),
      "different collectives.*thread 0 is at __syncthreads.*thread 32 is at __syncthreads");
}

__global__ void shuffle_from_outside(int* out) {
  if (threadIdx.x < 8) out[threadIdx.x] = __shfl_down_sync(0xFF, 1, 1);
}

TEST(KernelFault, ShuffleReadsOutsideItsMask) {
  EXPECT_FAULT(run(shuffle_from_outside), "a shuffle reads lane 8, which is outside its mask");
}

__global__ void masks_disagree(int* /*out*/) { __syncwarp(threadIdx.x == 1 ? 0x3 : kAll); }

TEST(KernelFault, DeadlockBetweenMasks) {
  EXPECT_FAULT(run(masks_disagree), "deadlock.*mask 0xffffffff.*thread 1 is at .* mask 0x3 ");
}

__global__ void barriers_disagree(int* /*out*/) {
  if (threadIdx.x != 37) __syncwarp();
  __syncthreads();
}

TEST(KernelFault, DeadlockBetweenWarpAndBlock) {
  EXPECT_FAULT(run(barriers_disagree, {.threads = 64}),
               "deadlock.*thread 32 is at __syncwarp.*thread 37 is at __syncthreads");
}

__global__ void wait_for_nobody(int* flag) {
  while (atomicAdd(flag, 0) == 0) __syncwarp();
}

TEST(KernelFault, StepLimit) {
  const ScopedMachine machine({.step_limit = 1000});
  EXPECT_FAULT(run(wait_for_nobody), "passed the step limit of 1000");
}

TEST(KernelFault, KernelCalledAsAFunction) {
  EXPECT_FAULT(outside_own_mask(nullptr), "device code was called outside a launch");
}

TEST(KernelFault, ImpossibleShape) {
  EXPECT_FAULT(run(vote_without, {.threads = 1056}, 0U), "a block cannot have 1056 threads");
  EXPECT_FAULT(run(vote_without, {.shared_bytes = 49153}, 0U), "49153 bytes of shared memory");
  EXPECT_FAULT(run(vote_without, {.blocks = 0}, 0U), "a launch has no blocks");
}

}  // namespace
}  // namespace warpmate::simt
