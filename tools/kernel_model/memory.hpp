// The memory that kernels may touch. Its addresses are the host's own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace warpmate::kernel_model {

/// New memory holds this byte, as it may hold anything on a card.
inline constexpr std::uint8_t kUnwrittenByte = 0xA5;

class DeviceMemory {
 public:
  struct Block {
    std::uint64_t begin;
    std::uint64_t end;
    /// Whether every multiprocessor reads it, as they do a network or a table of constants.
    bool is_common = false;

    [[nodiscard]] bool holds(std::uint64_t address, int bytes) const {
      return address >= begin && address + bytes <= end;
    }
  };

  DeviceMemory();
  DeviceMemory(const DeviceMemory&) = delete;
  DeviceMemory& operator=(const DeviceMemory&) = delete;
  ~DeviceMemory();

  /// No address is used twice, so an access after a release is a stray one.
  void* allocate(std::size_t bytes, bool is_common);
  void release(void* memory);

  /// Null outside every block.
  [[nodiscard]] const Block* find(std::uint64_t address, int bytes) const;
  /// An address's distance from the first one, which is the same in every run.
  [[nodiscard]] std::uint64_t offset_of(std::uint64_t address) const {
    return address - reinterpret_cast<std::uint64_t>(arena_);
  }
  [[nodiscard]] std::byte* at(std::uint64_t address) const { return arena_ + offset_of(address); }

 private:
  std::byte* arena_;
  std::size_t used_ = 0;
  std::vector<Block> blocks_;  // in order
};

}  // namespace warpmate::kernel_model
