#include "memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>

#include "fault.hpp"
#include "runtime/api.hpp"
#include "sanitizers.hpp"

namespace warpmate::simt {
namespace {

constexpr std::size_t kAlignment = 256;  // what cudaMalloc promises

std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }
std::size_t round_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

/// Pages of its own between two guard pages. The bytes lie as near to the second as they can.
class Allocation {
 public:
  Allocation(Owner owner, std::size_t bytes)
      : owner_(owner), bytes_(bytes), usable_(round_up(bytes, page_size())) {
    void* mapping =
        mmap(nullptr, usable_ + 2 * page_size(), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) throw gpu::DeviceError("the emulator's host is out of memory");
    pages_ = static_cast<char*>(mapping) + page_size();
    set_access(true);
    std::memset(pages_, kGarbage, usable_);
    asan::forbid(pages_, usable_);
    asan::allow(data(), bytes_);
  }

  ~Allocation() {
    asan::allow(pages_, usable_);
    munmap(pages_ - page_size(), usable_ + 2 * page_size());
  }

  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;

  void set_access(bool open) const {
    if (mprotect(pages_, usable_, open ? PROT_READ | PROT_WRITE : PROT_NONE) != 0) {
      fault("mprotect failed");
    }
  }

  [[nodiscard]] char* data() const { return pages_ + usable_ - round_up(bytes_, kAlignment); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] Owner owner() const { return owner_; }

 private:
  Owner owner_;
  std::size_t bytes_;
  std::size_t usable_;
  char* pages_ = nullptr;
};

struct Registry {
  std::mutex mutex;
  std::map<std::uintptr_t, std::unique_ptr<Allocation>> allocations;  // by their first byte
  int accessors = 0;

  [[nodiscard]] std::size_t held_by(Owner owner) const {
    std::size_t total = 0;
    for (const auto& [address, allocation] : allocations) {
      if (allocation->owner() == owner) total += allocation->bytes();
    }
    return total;
  }

  void set_device_access(bool open) const {
    for (const auto& [address, allocation] : allocations) {
      if (allocation->owner() != kPinned) allocation->set_access(open);
    }
  }
};

Registry registry;

std::uintptr_t address_of(const void* memory) { return reinterpret_cast<std::uintptr_t>(memory); }

}  // namespace

void* allocate(Owner owner, std::size_t bytes, std::size_t capacity) {
  if (bytes == 0) return nullptr;
  const std::scoped_lock lock(registry.mutex);
  if (bytes > capacity || registry.held_by(owner) > capacity - bytes) {
    throw gpu::OutOfMemory("allocating " + std::to_string(bytes) + " bytes: out of memory");
  }
  auto allocation = std::make_unique<Allocation>(owner, bytes);
  allocation->set_access(owner == kPinned || registry.accessors > 0);
  void* memory = allocation->data();
  registry.allocations.emplace(address_of(memory), std::move(allocation));
  return memory;
}

void release(void* memory, bool pinned) {
  if (memory == nullptr) return;
  const std::scoped_lock lock(registry.mutex);
  const auto found = registry.allocations.find(address_of(memory));
  if (found == registry.allocations.end() || (found->second->owner() == kPinned) != pinned) {
    fault("releasing what is not a live ", pinned ? "pinned" : "device", " allocation");
  }
  registry.allocations.erase(found);
}

bool owns(Owner owner, const void* memory, std::size_t bytes) {
  const std::scoped_lock lock(registry.mutex);
  const auto after = registry.allocations.upper_bound(address_of(memory));
  if (after == registry.allocations.begin()) return false;
  const auto& [start, allocation] = *std::prev(after);
  return allocation->owner() == owner && bytes <= allocation->bytes() &&
         address_of(memory) - start <= allocation->bytes() - bytes;
}

std::size_t bytes_held(Owner owner) {
  const std::scoped_lock lock(registry.mutex);
  return registry.held_by(owner);
}

std::size_t live_allocations() {
  const std::scoped_lock lock(registry.mutex);
  return registry.allocations.size();
}

DeviceAccess::DeviceAccess() {
  const std::scoped_lock lock(registry.mutex);
  if (registry.accessors++ == 0) registry.set_device_access(true);
}

DeviceAccess::~DeviceAccess() {
  const std::scoped_lock lock(registry.mutex);
  if (--registry.accessors == 0) registry.set_device_access(false);
}

}  // namespace warpmate::simt
