#include "backend/block_allocator.hpp"

#include <algorithm>
#include <bit>

namespace warpmate::gpu {

BlockAllocator::Block BlockAllocator::allocate(std::size_t bytes) {
  const int order = std::max(std::countr_zero(std::bit_ceil(bytes)), kLeastOrder);
  const auto smallest_free = [&] {
    int found = order;
    while (found < kOrders && free_[found].empty()) ++found;
    return found;
  };
  if (smallest_free() == kOrders && !add_chunk(order)) return {};
  int found = smallest_free();
  const std::uint64_t place = free_[found].extract(free_[found].begin()).value();
  while (found-- > order) free_[found].insert(place + (std::uint64_t{1} << found));
  ++blocks_in_use_;
  return {chunks_[place >> kOrders].data() + place % (std::uint64_t{1} << kOrders),
          Release{this, place, order}};
}

bool BlockAllocator::add_chunk(int least_order) {
  if (blocks_in_use_ == 0) {
    // Every chunk is too small, and may be what stands in the way of a larger one.
    chunks_.clear();
    free_ = {};
    held_ = 0;
    is_refused_ = false;
  }
  if (is_refused_) return false;
  const std::size_t least = std::size_t{1} << least_order;
  const std::size_t wanted = std::min(std::max(chunk_bytes_, least), limit_ - held_);
  for (std::size_t bytes = std::bit_floor(wanted); bytes >= least; bytes /= 2) {
    DeviceBuffer<std::byte> chunk;
    try {
      chunk.reserve(bytes);
    } catch (const OutOfMemory&) {
      // Another process has taken memory that was free at the start.
      is_refused_ = bytes == least;
      continue;
    }
    free_[std::countr_zero(bytes)].insert(std::uint64_t{chunks_.size()} << kOrders);
    chunks_.push_back(std::move(chunk));
    held_ += bytes;
    return true;
  }
  return false;
}

void BlockAllocator::release(std::uint64_t place, int order) {
  // A whole chunk's buddy lies outside it, and is never free.
  while (free_[order].erase(place ^ (std::uint64_t{1} << order)) > 0)
    place &= ~(std::uint64_t{1} << order++);
  free_[order].insert(place);
  --blocks_in_use_;
}

}  // namespace warpmate::gpu
