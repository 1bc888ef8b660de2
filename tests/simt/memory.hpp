// Device and pinned memory. Every function may be called from any host thread.
#pragma once

#include <cstddef>

namespace warpmate::simt {

/// Fills new memory. It is no small number, and no valid address.
inline constexpr unsigned char kGarbage = 0xA5;

/// Who holds an allocation: a device, by its ordinal, or the host.
using Owner = int;
inline constexpr Owner kPinned = -1;

/// Throws DeviceError if the owner would then hold more than `capacity`.
void* allocate(Owner owner, std::size_t bytes, std::size_t capacity);
void release(void* memory, bool pinned);

/// Whether the bytes all lie in one live allocation of this owner.
bool owns(Owner owner, const void* memory, std::size_t bytes);
std::size_t bytes_held(Owner owner);
std::size_t live_allocations();

/// Device memory is mapped only while one of these lives, so a host access to it is a segfault.
class DeviceAccess {
 public:
  DeviceAccess();
  ~DeviceAccess();
  DeviceAccess(const DeviceAccess&) = delete;
  DeviceAccess& operator=(const DeviceAccess&) = delete;
};

}  // namespace warpmate::simt
