#include "kernel_model/memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <new>

namespace warpmate::kernel_model {
namespace {

/// Addresses only. A page costs memory from its allocation to its release.
constexpr std::size_t kArenaBytes = std::size_t{64} << 30;
constexpr std::size_t kPageBytes = 4096;

}  // namespace

DeviceMemory::DeviceMemory()
    : arena_(static_cast<std::byte*>(mmap(nullptr, kArenaBytes, PROT_READ | PROT_WRITE,
                                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
  if (arena_ == MAP_FAILED) throw std::bad_alloc();
}

DeviceMemory::~DeviceMemory() { munmap(arena_, kArenaBytes); }

void* DeviceMemory::allocate(std::size_t bytes, bool is_common) {
  const std::size_t padded = (bytes / kPageBytes + 2) * kPageBytes;
  if (padded > kArenaBytes - used_) throw std::bad_alloc();
  std::byte* const memory = arena_ + used_;
  used_ += padded;
  std::memset(memory, kUnwrittenByte, bytes);
  const auto begin = reinterpret_cast<std::uint64_t>(memory);
  blocks_.push_back({begin, begin + bytes, is_common});
  return memory;
}

void DeviceMemory::release(void* memory) {
  const auto block =
      std::ranges::find(blocks_, reinterpret_cast<std::uint64_t>(memory), &Block::begin);
  if (block == blocks_.end()) return;
  madvise(memory, block->end - block->begin, MADV_DONTNEED);
  blocks_.erase(block);
}

const DeviceMemory::Block* DeviceMemory::find(std::uint64_t address, int bytes) const {
  const auto block = std::ranges::upper_bound(blocks_, address, {}, &Block::end);
  return block != blocks_.end() && block->holds(address, bytes) ? &*block : nullptr;
}

}  // namespace warpmate::kernel_model
