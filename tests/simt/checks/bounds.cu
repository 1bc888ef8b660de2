// Planted overruns and undefined arithmetic, which ASan and UBSan must report.
#include "support.hpp"

namespace warpmate::simt {
namespace {

__global__ void write_at(int* out, int index) {
  if (threadIdx.x == 0) out[index] = 1;
}

void write_to_ten_ints(int index) {
  gpu::DeviceBuffer<int> buffer;
  buffer.reserve(10);
  const gpu::Stream stream;
  gpu::launch(write_at, {}, stream.handle(), buffer.data(), index);
}

TEST(Bounds, DeviceMemory) {
  write_to_ten_ints(9);
  EXPECT_FAULT(write_to_ten_ints(10), "AddressSanitizer.*WRITE of size 4.*write_at");
  EXPECT_FAULT(write_to_ten_ints(-1), "AddressSanitizer.*WRITE of size 4.*write_at");
}

__global__ void fill_shared(int* /*out*/) { gpu::shared_memory<int>()[threadIdx.x] = 1; }

TEST(Bounds, SharedMemory) {
  EXPECT_FAULT(run(fill_shared, {.shared_bytes = 124}), "buffer-overflow.*fill_shared");
}

__global__ void shift_too_far(unsigned* out) { out[threadIdx.x] = 1U << (threadIdx.x + 1); }

TEST(Bounds, ShiftCount) { EXPECT_FAULT(run(shift_too_far), "shift exponent 32 is too large"); }

}  // namespace
}  // namespace warpmate::simt
