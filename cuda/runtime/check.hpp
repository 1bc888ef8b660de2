#pragma once

#include <cuda_runtime.h>

namespace warpmate::gpu {

/// Throws DeviceError, naming what was being done, unless `status` is success.
void check(cudaError_t status, const char* doing);

}  // namespace warpmate::gpu
