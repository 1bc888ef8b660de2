// Every launch goes through launch(). The emulator replaces this header with its own.
#pragma once

#include <cuda_runtime.h>

#include "runtime/api.hpp"
#include "runtime/check.hpp"

namespace warpmate::gpu {

/// The block's dynamic shared memory.
template <typename T>
__device__ __forceinline__ T* shared_memory() {
  extern __shared__ uint4 block_memory[];  // NOLINT(modernize-avoid-c-arrays): CUDA's syntax.
  return reinterpret_cast<T*>(block_memory);
}

/// For a pointer that was read from memory, which would otherwise get the slower loads and stores
/// that serve any address space.
template <typename T>
__device__ __forceinline__ T* in_global_memory(T* pointer) {
  __builtin_assume(__isGlobal(pointer));
  return pointer;
}

template <typename... Parameters, typename... Arguments>
void launch(void (*kernel)(Parameters...), LaunchShape shape, StreamHandle stream,
            const Arguments&... arguments) {
  cudaLaunchConfig_t config{};
  config.gridDim = dim3(shape.blocks);
  config.blockDim = dim3(shape.threads);
  config.dynamicSmemBytes = shape.shared_bytes;
  config.stream = static_cast<cudaStream_t>(stream);
  check(cudaLaunchKernelEx(&config, kernel, arguments...), "launching a kernel");
}

/// How many blocks of this shape one multiprocessor holds at once.
template <typename... Parameters>
int resident_blocks(void (*kernel)(Parameters...), LaunchShape shape) {
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
            &blocks, kernel, static_cast<int>(shape.threads), shape.shared_bytes),
        "loading a kernel");
  return blocks;
}

}  // namespace warpmate::gpu
