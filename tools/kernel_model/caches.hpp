// How long a multiprocessor's loads and stores take.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "kernel_model/instruction.hpp"
#include "kernel_model/memory.hpp"
#include "kernel_model/profile.hpp"
#include "kernel_model/settings.hpp"

namespace warpmate::kernel_model {

/// Lines of 128 bytes in four sectors, 8 ways, least recently used out.
class Cache {
 public:
  explicit Cache(int kilobytes) : sets_(std::max(kilobytes, 1)) {}

  /// The valid sectors of the line, which is made the newest of its set.
  std::uint8_t& sectors(std::uint64_t line) {
    auto& set = sets_[(line ^ line >> 9 ^ line >> 17) % sets_.size()];
    std::size_t way = 0;
    while (way + 1 < set.size() && set[way].line != line) ++way;
    const Way found = set[way].line == line ? set[way] : Way{line, 0};
    for (; way > 0; --way) set[way] = set[way - 1];
    set[0] = found;
    return set[0].sectors;
  }

 private:
  struct Way {
    std::uint64_t line = ~std::uint64_t{0};
    std::uint8_t sectors = 0;
  };

  std::vector<std::array<Way, 8>> sets_;
};

/// L1 takes one line, or one round of the shared banks, a cycle. Stores are written through.
///
/// The multiprocessor has its share of L2's capacity, and of L2's and DRAM's bandwidth.
class DataCaches {
 public:
  struct Access {
    const Instruction& instruction;
    std::span<const std::uint64_t> addresses;
    std::uint64_t origin;  // what turns them into addresses that are the same in every run
    const DeviceMemory::Block* common = nullptr;  // their block, if it is such
  };
  struct Arrival {
    std::uint64_t cycle;
    Level level;
  };

  explicit DataCaches(const CardSettings& settings)
      : settings_(settings),
        l2_(static_cast<int>(1024 * settings.l2_megabytes / settings.multiprocessors)) {}

  /// A launch starts with an empty L1.
  void start_launch(int l1_kilobytes) { l1_ = Cache(l1_kilobytes); }
  Arrival access_shared(const Access& access, std::uint64_t now, Profile& profile);
  Arrival access_global(const Access& access, std::uint64_t now, Profile& profile);

 private:
  /// Returns the sectors that go to or come from L2.
  std::uint8_t pass_l1(std::uint64_t line, std::uint8_t sectors, bool stores);
  [[nodiscard]] std::uint64_t line_in_l2(const Access& access, std::uint64_t line) const;

  CardSettings settings_;
  Cache l1_{1};
  Cache l2_;
  std::uint64_t l1_free_ = 0;  // the cycle from which it can take more
  double l2_free_ = 0;
  double dram_free_ = 0;
};

}  // namespace warpmate::kernel_model
