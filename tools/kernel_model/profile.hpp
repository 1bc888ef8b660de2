// What the launches of one kernel did and took.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace warpmate::kernel_model {

/// Where a load found its data.
enum class Level : std::uint8_t { Shared, L1, L2, Dram };

template <typename T>
struct ByLevel : std::array<T, 4> {
  T& operator[](Level level) { return this->data()[static_cast<int>(level)]; }
  const T& operator[](Level level) const { return this->data()[static_cast<int>(level)]; }
};

/// Of one instruction, or a sum over several.
struct InstructionCounts {
  // Counted.
  std::uint64_t issued = 0;
  std::uint64_t on_alu = 0;
  std::uint64_t lanes = 0;
  std::uint64_t same = 0;  // in all 32 lanes
  // Modelled.
  std::uint64_t cycles = 0;       // since its warp's previous instruction
  std::uint64_t load_waits = 0;   // times that this load held its warp up
  std::uint64_t load_cycles = 0;  // and for how long
  std::uint64_t l2_bytes = 0;

  InstructionCounts& operator+=(const InstructionCounts& other) {
    issued += other.issued;
    on_alu += other.on_alu;
    lanes += other.lanes;
    same += other.same;
    cycles += other.cycles;
    load_waits += other.load_waits;
    load_cycles += other.load_cycles;
    l2_bytes += other.l2_bytes;
    return *this;
  }
};

struct Profile {
  struct Period {
    std::uint64_t cycles = 0;
    std::uint64_t issued = 0;
  };

  // Counted.
  std::vector<InstructionCounts> instructions;  // in the order of the code
  std::uint64_t jumps = 0;
  std::uint64_t diverged_syncs = 0;
  std::uint64_t cached_loads = 0;
  std::uint64_t uncached_loads = 0;
  std::uint64_t stores = 0;
  std::uint64_t shared_accesses = 0;
  // Modelled.
  std::vector<Period> by_warps;  // the time during which so many warps were running
  ByLevel<std::uint64_t> served{};
  ByLevel<std::uint64_t> waits{};
  std::uint64_t l2_bytes = 0;
  std::uint64_t dram_bytes = 0;
  int l1_kilobytes = 0;

  [[nodiscard]] InstructionCounts total() const {
    InstructionCounts sum;
    for (const InstructionCounts& counts : instructions) sum += counts;
    return sum;
  }
};

}  // namespace warpmate::kernel_model
