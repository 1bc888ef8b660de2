// A buddy allocator over device memory, which it asks for in chunks as they are needed. The
// runtime's own is too slow to call for each unit, and stalls the device when it frees.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <set>

#include "runtime/resources.hpp"

namespace warpmate::gpu {

/// For one thread at a time, with its device selected. It must outlive its blocks.
class BlockAllocator {
 public:
  struct Release {
    BlockAllocator* owner;
    std::uint64_t place;
    int order;

    void operator()(std::byte* /*memory*/) const { owner->release(place, order); }
  };
  /// No queued work may be using a block when it goes.
  using Block = std::unique_ptr<std::byte, Release>;

  /// It holds at most `limit` bytes, in chunks of about `chunk_bytes`.
  BlockAllocator(std::size_t limit, std::size_t chunk_bytes)
      : limit_(limit), chunk_bytes_(chunk_bytes) {}
  BlockAllocator(const BlockAllocator&) = delete;
  BlockAllocator& operator=(const BlockAllocator&) = delete;

  /// Null if there is no room, which with no block in use means that there never will be.
  Block allocate(std::size_t bytes);

 private:
  /// A block has 2^order bytes. Its place is its chunk's index, then so many bits of offset.
  static constexpr int kOrders = 48;
  static constexpr int kLeastOrder = 8;

  bool add_chunk(int least_order);
  void release(std::uint64_t place, int order);

  std::size_t limit_;
  std::size_t chunk_bytes_;
  std::size_t held_ = 0;
  std::size_t blocks_in_use_ = 0;
  /// The runtime has refused, so it is not asked again until all is given back.
  bool is_refused_ = false;
  std::deque<DeviceBuffer<std::byte>> chunks_;
  std::array<std::set<std::uint64_t>, kOrders> free_;
};

}  // namespace warpmate::gpu
