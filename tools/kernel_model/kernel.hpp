// A kernel that is ready to run, and a launch of it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "kernel_model/cubin.hpp"
#include "kernel_model/instruction.hpp"

namespace warpmate::kernel_model {

inline constexpr int kLanes = 32;
/// The system has the start of each block's shared memory.
inline constexpr std::size_t kReservedSharedBytes = 1024;
inline constexpr std::uint32_t kStackBytes = 4096;

struct Kernel {
  std::vector<Instruction> code;
  std::vector<Parameter> parameters;
  int registers = 0;
  /// Where the kernel's own shared memory begins, as its code counts.
  std::size_t first_shared_address = 0;
  /// Bank 0 has the launch's shape and arguments, 2 the compiler's own numbers, 3 the
  /// `__constant__` variables, and 4 the addresses of the `__device__` ones.
  std::array<std::string, 5> constants;
};

struct Grid {
  unsigned blocks;
  unsigned threads;  // a multiple of 32
  std::size_t shared_bytes;

  [[nodiscard]] unsigned warps_per_block() const { return threads / kLanes; }
};

}  // namespace warpmate::kernel_model
