// Stands in for NVIDIA's runtime library. The objects that nvcc made and all our host code link to
// it unchanged, and their launches run on the model. Its faults are thrown, with their causes.
#include <cuda_runtime_api.h>

#include <cstring>
#include <stdexcept>
#include <string_view>

#include "kernel_model/device.hpp"

using warpmate::kernel_model::Device;

namespace {

constexpr std::size_t kMemoryBytes = std::size_t{1} << 30;

/// What nvcc's start-up code passes for each source file.
struct FatBinaryWrapper {
  int magic;
  int version;
  const void* fat_binary;
};

[[noreturn]] void refuse_chevrons() { throw std::logic_error("launches must go through launch()"); }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {

void** __cudaRegisterFatBinary(void* wrapper) { return static_cast<void**>(wrapper); }
void __cudaRegisterFatBinaryEnd() {}
void __cudaUnregisterFatBinary() {}
void __cudaRegisterVar() {}
void __cudaGetKernel() { refuse_chevrons(); }
void __cudaLaunchKernel() { refuse_chevrons(); }
void __cudaPopCallConfiguration() { refuse_chevrons(); }

cudaError_t cudaLaunchKernel(const void* /*stub*/, dim3 /*grid*/, dim3 /*block*/,
                             void** /*arguments*/, std::size_t /*shared*/,
                             cudaStream_t /*stream*/) {
  refuse_chevrons();
}

void __cudaRegisterFunction(const FatBinaryWrapper* wrapper, const void* stub, const char* symbol) {
  Device::instance().add_kernel(stub, wrapper->fat_binary, symbol);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* stub,
                                void** arguments) {
  Device::instance().launch(stub, {config->gridDim.x, config->blockDim.x, config->dynamicSmemBytes},
                            arguments);
  return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* stub,
                                                                   int threads, std::size_t shared,
                                                                   unsigned /*flags*/) {
  *blocks = Device::instance().resident_blocks(stub, {1, static_cast<unsigned>(threads), shared});
  return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int* version) {
  *version = CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = 1;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* device, int /*ordinal*/) {
  *device = {};
  std::string_view("a model of one multiprocessor").copy(device->name, sizeof device->name - 1);
  device->major = 9;
  device->multiProcessorCount = 1;
  device->totalGlobalMem = kMemoryBytes;
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  *free = *total = kMemoryBytes;
  return cudaSuccess;
}

cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
  *memory = Device::instance().allocate(bytes);
  return cudaSuccess;
}

cudaError_t cudaFree(void* memory) {
  Device::instance().release(memory);
  return cudaSuccess;
}

cudaError_t cudaMallocHost(void** memory, std::size_t bytes) { return cudaMalloc(memory, bytes); }
cudaError_t cudaFreeHost(void* memory) { return cudaFree(memory); }

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind /*kind*/,
                            cudaStream_t /*stream*/) {
  Device::instance().copy(to, from, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* memory, int byte, std::size_t bytes, cudaStream_t /*stream*/) {
  std::memset(memory, byte, bytes);
  return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/) {
  *stream = reinterpret_cast<cudaStream_t>(&Device::instance());  // any handle but null
  return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned /*flags*/) {
  *event = reinterpret_cast<cudaEvent_t>(&Device::instance());
  return cudaSuccess;
}

// There is one device, whose work is always done, and no call returns an error.
cudaError_t cudaInitDevice(int /*ordinal*/, unsigned /*device_flags*/, unsigned /*flags*/) {
  return cudaSuccess;
}
cudaError_t cudaSetDevice(int /*ordinal*/) { return cudaSuccess; }
cudaError_t cudaStreamSynchronize(cudaStream_t /*stream*/) { return cudaSuccess; }
cudaError_t cudaStreamDestroy(cudaStream_t /*stream*/) { return cudaSuccess; }
cudaError_t cudaEventRecord(cudaEvent_t /*event*/, cudaStream_t /*stream*/) { return cudaSuccess; }
cudaError_t cudaEventSynchronize(cudaEvent_t /*event*/) { return cudaSuccess; }
cudaError_t cudaEventDestroy(cudaEvent_t /*event*/) { return cudaSuccess; }
cudaError_t cudaGetLastError() { return cudaSuccess; }
const char* cudaGetErrorString(cudaError_t /*error*/) { return "no error"; }
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
