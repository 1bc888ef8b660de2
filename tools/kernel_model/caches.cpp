#include "kernel_model/caches.hpp"

#include <bit>
#include <utility>

#include "engine/large_network.hpp"
#include "kernel_model/kernel.hpp"

namespace warpmate::kernel_model {
namespace {

constexpr int kLineBytes = 128;
constexpr int kSectorBytes = 32;
constexpr int kBanks = 32;

/// The lines that an access touches, and the sectors of each.
class Footprint {
 public:
  struct Line {
    std::uint64_t number;
    std::uint8_t sectors;
  };

  explicit Footprint(const DataCaches::Access& access) {
    for (std::uint64_t address : access.addresses) {
      address -= access.origin;
      std::size_t i = size_;
      while (i > 0 && lines_[i - 1].number != address / kLineBytes) --i;
      if (i == 0) {
        i = ++size_;
        lines_[i - 1] = {address / kLineBytes, 0};
      }
      lines_[i - 1].sectors |= 1 << (address % kLineBytes / kSectorBytes);
    }
  }

  [[nodiscard]] std::span<const Line> lines() const { return std::span(lines_).first(size_); }

 private:
  std::array<Line, kLanes> lines_;
  std::size_t size_ = 0;
};

}  // namespace

DataCaches::Arrival DataCaches::access_shared(const Access& access, std::uint64_t now,
                                              Profile& profile) {
  // Lanes that read one word share a round of its bank.
  std::array<int, kBanks> rounds{};
  std::array<std::uint64_t, kBanks> last{};
  const bool is_atomic = access.instruction.opcode == Opcode::Atomic;
  for (const std::uint64_t address : access.addresses) {
    const std::uint64_t bank = address / 4 % kBanks;
    if (std::exchange(last[bank], address) != address || is_atomic) ++rounds[bank];
  }
  ++profile.shared_accesses;
  l1_free_ = std::max(l1_free_, now) + std::ranges::max(rounds);
  return {l1_free_ + settings_.shared_latency, Level::Shared};
}

std::uint8_t DataCaches::pass_l1(std::uint64_t line, std::uint8_t sectors, bool stores) {
  std::uint8_t& held = l1_.sectors(line);
  if (!stores) return sectors & ~std::exchange(held, held | sectors);
  if (settings_.store_evicts) held &= ~sectors;
  return sectors;
}

/// All N multiprocessors read common memory, and share the cost of keeping it. So N stretches of it
/// that are about equally popular count as one here. That one is read as often by this
/// multiprocessor as each of them would be by the whole card, and takes an Nth of their room.
std::uint64_t DataCaches::line_in_l2(const Access& access, std::uint64_t line) const {
  if (access.common == nullptr) return line;
  constexpr std::uint64_t kStretchLines = sizeof(large::Row) / kLineBytes;
  const std::uint64_t first = (access.common->begin - access.origin) / kLineBytes;
  std::uint64_t stretch = (line - first) / kStretchLines;
  const bool is_large = access.common->end - access.common->begin == sizeof(large::Network);
  if (is_large && stretch < settings_.row_ranks.size()) stretch = settings_.row_ranks[stretch];
  return first + stretch / settings_.multiprocessors * kStretchLines +
         (line - first) % kStretchLines;
}

DataCaches::Arrival DataCaches::access_global(const Access& access, std::uint64_t now,
                                              Profile& profile) {
  const Instruction& in = access.instruction;
  const bool stores = in.opcode == Opcode::Store || in.opcode == Opcode::Reduction;
  const bool skips_l1 = in.has(Modifier::Strong) || in.has(Modifier::SecondLevel);
  const Footprint footprint(access);
  Level level = Level::L1;
  int bytes = 0;
  int dram_bytes = 0;
  for (auto [line, sectors] : footprint.lines()) {
    if (!skips_l1) sectors = pass_l1(line, sectors, stores);
    if (sectors == 0) continue;
    bytes += kSectorBytes * std::popcount(sectors);
    level = std::max(level, Level::L2);
    std::uint8_t& held = l2_.sectors(line_in_l2(access, line));
    // The upper four bits say which sectors have been written, and so must go back to DRAM one day.
    const int wanted = stores ? sectors << 4 : sectors;
    dram_bytes += kSectorBytes * std::popcount<unsigned>(wanted & ~held);
    held |= wanted | sectors;
  }
  l1_free_ = std::max(l1_free_, now) + footprint.lines().size();
  profile.l2_bytes += bytes;
  if (level != Level::L1) {
    l2_free_ = std::max(l2_free_, static_cast<double>(l1_free_)) +
               bytes / settings_.bytes_a_cycle(settings_.l2_bandwidth);
  }
  profile.dram_bytes += dram_bytes;
  if (dram_bytes > 0) {
    level = Level::Dram;
    dram_free_ = std::max(dram_free_, static_cast<double>(l1_free_)) +
                 dram_bytes / settings_.bytes_a_cycle(settings_.dram_bandwidth);
  }
  if (stores) {
    ++profile.stores;
    return {now, level};
  }
  ++(skips_l1 ? profile.uncached_loads : profile.cached_loads);
  ++profile.served[level];
  if (level == Level::L1) return {l1_free_ + settings_.l1_latency, level};
  if (level == Level::L2)
    return {static_cast<std::uint64_t>(l2_free_) + settings_.l2_latency, level};
  return {static_cast<std::uint64_t>(std::max(l2_free_, dram_free_)) + settings_.dram_latency,
          level};
}

}  // namespace warpmate::kernel_model
