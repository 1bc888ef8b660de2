// The emulated runtime: what it lets a host program see, and which of its mistakes it stops.
#include <algorithm>
#include <csignal>
#include <string>

#include "simt/control.hpp"
#include "support.hpp"

namespace warpmate::simt {
namespace {

constexpr unsigned kUnwritten = 0xA5A5A5A5;
constexpr std::size_t kWord = sizeof(unsigned);

template <typename Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const gpu::DeviceError& error) {
    return error.what();
  }
  return "no error";
}

__global__ void set_to(unsigned* out, unsigned value) { out[threadIdx.x] = value; }

__global__ void read_shared(unsigned* out) {
  out[blockIdx.x] = *gpu::shared_memory<unsigned>();
  *gpu::shared_memory<unsigned>() = 0;
}

struct Runtime : testing::Test {
  Runtime() {
    device.reserve(32);
    pinned.reserve(32);
  }

  void queue_download() const {
    gpu::copy_to_host(pinned.data(), device.data(), 32 * kWord, stream.handle());
  }

  ScopedMachine machine{{.devices = 2, .multiprocessors = 3, .resident_blocks = 5, .memory = 1000}};
  gpu::DeviceBuffer<unsigned> device;
  gpu::Buffer<unsigned, gpu::allocate_pinned, gpu::release_pinned> pinned;
  gpu::Stream stream;
};

TEST_F(Runtime, DescribesTheChosenMachine) {
  const auto devices = gpu::survey_devices().devices;
  ASSERT_EQ(devices.size(), 2);
  EXPECT_EQ(devices[1].ordinal, 1);
  EXPECT_EQ(devices[1].multiprocessors, 3);
  EXPECT_EQ(devices[1].memory, 1000);
  EXPECT_EQ(gpu::resident_blocks(set_to, {}), 5);
  EXPECT_EQ(error_of([] { gpu::use_device(2); }), "there is no device 2");

  const ScopedMachine bare({.devices = 0});
  EXPECT_TRUE(gpu::survey_devices().devices.empty());
  EXPECT_EQ(gpu::survey_devices().problem, "the emulated machine has no GPU");
}

TEST_F(Runtime, EachDeviceHasItsOwnLimitedMemory) {
  EXPECT_EQ(gpu::free_device_memory(), 872);
  EXPECT_EQ(error_of([] { gpu::allocate_on_device(873); }), "allocating 873 bytes: out of memory");
  gpu::use_device(1);
  EXPECT_EQ(gpu::free_device_memory(), 1000);
  gpu::use_device(0);
}

TEST_F(Runtime, CountsLiveResources) {
  EXPECT_EQ(live_resources(), 3);
  device = {};
  EXPECT_EQ(live_resources(), 2);
}

TEST_F(Runtime, UnwrittenMemoryHoldsGarbage) {
  EXPECT_EQ(pinned.data()[0], kUnwritten);
  pinned.data()[0] = 0;
  queue_download();
  stream.wait();
  EXPECT_EQ(pinned.data()[0], kUnwritten);
  EXPECT_EQ(run(read_shared, {.blocks = 20, .threads = 1, .shared_bytes = kWord}),
            std::vector(20, kUnwritten));
}

TEST_F(Runtime, ResultsAreStaleUntilTheWait) {
  gpu::launch(set_to, {}, stream.handle(), device.data(), 7);
  queue_download();
  EXPECT_EQ(pinned.data()[31], kUnwritten);
  stream.wait();
  EXPECT_EQ(pinned.data()[31], 7);
}

TEST_F(Runtime, AnUploadReadsItsSourceOnlyAtTheWait) {
  pinned.data()[0] = 1;
  gpu::copy_to_device(device.data(), pinned.data(), kWord, stream.handle());
  pinned.data()[0] = 2;
  queue_download();
  stream.wait();
  EXPECT_EQ(pinned.data()[0], 2);
}

TEST_F(Runtime, DestroyingAStreamFinishesItsWork) {
  gpu::zero_on_device(device.data(), kWord, stream.handle());
  queue_download();
  stream = {};
  EXPECT_EQ(pinned.data()[0], 0);
  EXPECT_EQ(pinned.data()[1], kUnwritten);
}

TEST_F(Runtime, APlannedFailureStrikesOneCallOfItsKind) {
  const auto wait = [&] { stream.wait(); };
  fail_call(Call::WaitFor, 1);
  EXPECT_EQ(error_of(wait), "no error");
  queue_download();
  EXPECT_EQ(error_of(wait), "injected failure");
  EXPECT_EQ(error_of(wait), "no error");
  EXPECT_EQ(calls_made(Call::WaitFor), 3);
  fail_call(Call::Any);
  EXPECT_EQ(error_of([&] { queue_download(); }), "injected failure");
}

TEST_F(Runtime, CopiesMustStayInsideTheRightKindOfMemory) {
  unsigned pageable = 0;
  EXPECT_FAULT(gpu::copy_to_device(device.data(), &pageable, kWord, stream.handle()),
               "the source of a copy is not inside a pinned allocation");
  EXPECT_FAULT(gpu::copy_to_host(pinned.data() + 1, device.data(), 32 * kWord, stream.handle()),
               "the destination of a copy is not inside a pinned allocation");
  EXPECT_FAULT(gpu::copy_to_host(pinned.data(), pinned.data() + 1, kWord, stream.handle()),
               "the source of a copy is not inside an allocation of the stream's device");
  EXPECT_FAULT(gpu::zero_on_device(device.data(), 33 * kWord, stream.handle()),
               "the memory to zero is not inside an allocation");
}

TEST_F(Runtime, AKernelMayNotBeGivenAHostPointer) {
  EXPECT_FAULT(gpu::launch(set_to, {}, stream.handle(), pinned.data(), 1),
               "a kernel's pointer argument is not inside an allocation");
}

TEST_F(Runtime, TheHostMayNotTouchDeviceMemory) {
  EXPECT_EXIT(*static_cast<volatile unsigned*>(device.data()) = 1, testing::KilledBySignal(SIGSEGV),
              "");
}

TEST_F(Runtime, DevicesMayNotBeMixed) {
  gpu::use_device(1);
  const gpu::Stream other;
  EXPECT_FAULT(gpu::launch(set_to, {}, stream.handle(), device.data(), 1),
               "a launch uses the stream of another device");
  EXPECT_FAULT(gpu::launch(set_to, {}, other.handle(), device.data(), 1),
               "not inside an allocation of the stream's device");
  gpu::use_device(0);
}

TEST_F(Runtime, MemoryMustOutliveTheWorkThatUsesIt) {
  EXPECT_FAULT((queue_download(), device = {}, stream.wait()),
               "the source of a copy was released before its stream was waited for");
}

TEST_F(Runtime, MemoryIsReleasedAsItWasAllocated) {
  EXPECT_FAULT(gpu::release_on_device(pinned.data()), "not a live device allocation");
  EXPECT_FAULT(gpu::release_pinned(pinned.data() + 1), "not a live pinned allocation");
}

TEST_F(Runtime, WorkNeedsAStream) {
  EXPECT_FAULT(gpu::wait_for(nullptr), "work was given to the default stream");
}

}  // namespace
}  // namespace warpmate::simt
