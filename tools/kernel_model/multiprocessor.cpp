#include "kernel_model/multiprocessor.hpp"

#include <utility>

namespace warpmate::kernel_model {
namespace {

/// Cycles for which an instruction holds its scheduler's pipe: 16 lanes a cycle, and 4 for the
/// counting of bits.
constexpr std::array<int, kPipes> kPipeCycles{2, 2, 8, 2, 2, 2, 1};
// The stall counts cover fixed latencies. These are the others, in cycles.
constexpr int kBitsLatency = 18;
constexpr int kReductionLatency = 20;
constexpr int kOtherLatency = 25;
constexpr int kOperandsRead = 12;
constexpr int kWarpStart = 200;

constexpr int kInstructionsPerLine = 8;
constexpr int kMostBlocks = 32;
constexpr int kMostWarps = 64;
constexpr int kRegistersPerScheduler = 16384;
/// L1 and shared memory are one store, which can be divided in these ways.
constexpr int kStoreKilobytes = 256;
constexpr std::array kSharedKilobytes{32, 64, 100, 132, 164, 196, 228};

constexpr int round_up(std::size_t number, int step) {
  return static_cast<int>((number + step - 1) / step * step);
}

int block_shared_bytes(const Grid& grid) {
  return round_up(kReservedSharedBytes + grid.shared_bytes, 128);
}

int l1_kilobytes(const Grid& grid, int blocks) {
  const auto* const enough = std::lower_bound(
      kSharedKilobytes.begin(), kSharedKilobytes.end() - 1,
      round_up(static_cast<std::size_t>(blocks) * block_shared_bytes(grid), 1024) / 1024);
  return kStoreKilobytes - *enough;
}

/// A product of 64 bits takes two turns of the multiplier.
int pipe_cycles(const Instruction& in) {
  const bool is_wide =
      in.opcode == Opcode::Imad && (in.has(Modifier::Wide) || in.has(Modifier::Hi));
  return kPipeCycles[static_cast<int>(in.pipe)] * (is_wide ? 2 : 1);
}

}  // namespace

Multiprocessor::Multiprocessor(const CardSettings& settings, const DeviceMemory& memory)
    : settings_(settings),
      memory_(memory),
      data_(settings),
      code_(settings.i1_kilobytes),
      schedulers_(kSchedulers, {0, {}, Cache(settings.i0_kilobytes)}) {}

int Multiprocessor::resident_blocks(const Kernel& kernel, const Grid& grid) const {
  const auto warps_each = static_cast<int>(grid.warps_per_block());
  if (settings_.warps > 0) return std::max(settings_.warps / warps_each, 1);
  const int warps = kRegistersPerScheduler / (round_up(kernel.registers, 8) * kLanes) *
                    static_cast<int>(kSchedulers);
  return std::min({kMostBlocks, std::min(warps, kMostWarps) / warps_each,
                   kSharedKilobytes.back() * 1024 / block_shared_bytes(grid)});
}

void Multiprocessor::run(const Kernel& kernel, const Grid& grid, Profile& profile) {
  kernel_ = &kernel;
  grid_ = grid;
  profile_ = &profile;
  started_ = running_ = 0;
  const int blocks = resident_blocks(kernel, grid);
  profile.l1_kilobytes = l1_kilobytes(grid, blocks);
  data_.start_launch(profile.l1_kilobytes);
  slots_ = std::vector<Slot>(std::min<std::size_t>(blocks, grid.blocks) * grid.warps_per_block());
  for (Slot& slot : slots_) refill(slot, now_);
  for (std::size_t i = 0; i < kSchedulers; ++i) schedulers_[i].last_slot = i;
  profile.instructions.resize(kernel.code.size());
  profile.by_warps.resize(std::max(profile.by_warps.size(), slots_.size() + 1));

  while (running_ > 0) {
    Profile::Period& period = profile.by_warps[running_];
    std::uint64_t next = kNever;
    for (std::size_t i = 0; i < std::min(kSchedulers, slots_.size()); ++i) {
      const std::uint64_t ready = schedule(i);
      period.issued += ready <= now_ ? 1 : 0;
      next = std::min(next, ready);
    }
    next = std::max(next, now_ + 1);
    period.cycles += next - std::exchange(now_, next);
  }
}

void Multiprocessor::refill(Slot& slot, std::uint64_t ready) {
  slot = {};
  const unsigned block = started_ / grid_.warps_per_block();
  const unsigned warp = started_ % grid_.warps_per_block();
  if (block == grid_.blocks) return;
  if (warp == 0) {
    newest_shared_ = std::make_shared<std::vector<std::byte>>(
        kReservedSharedBytes + grid_.shared_bytes, std::byte{kUnwrittenByte});
  }
  slot.warp = std::make_unique<Warp>(*kernel_, memory_, newest_shared_, block, warp * kLanes);
  slot.ready = ready;
  slot.last_issue = now_;
  ++started_;
  ++running_;
}

std::uint64_t Multiprocessor::schedule(std::size_t number) {
  Scheduler& scheduler = schedulers_[number];
  std::uint64_t earliest = kNever;
  std::size_t i = scheduler.last_slot;
  do {
    Slot& slot = slots_[i];
    earliest =
        std::min(earliest, std::max(slot.ready, scheduler.pipe_free[static_cast<int>(slot.pipe)]));
    if (earliest <= now_) {
      scheduler.last_slot = i;
      issue(slot, scheduler);
      break;
    }
    i = i + kSchedulers < slots_.size() ? i + kSchedulers : number;
  } while (i != scheduler.last_slot);
  return earliest;
}

void Multiprocessor::issue(Slot& slot, Scheduler& scheduler) {
  const int place = slot.warp->place();
  const Instruction& in = kernel_->code[place];
  const Step& step = slot.warp->step();
  InstructionCounts& counts = profile_->instructions[place];
  ++counts.issued;
  counts.on_alu += in.pipe == Pipe::Alu ? 1 : 0;
  counts.lanes += std::popcount(step.active);
  counts.same += step.was_same ? 1 : 0;
  counts.cycles += now_ - std::exchange(slot.last_issue, now_);
  profile_->jumps += step.jumped ? 1 : 0;
  profile_->diverged_syncs += step.found_divergence ? 1 : 0;
  scheduler.pipe_free[static_cast<int>(in.pipe)] = now_ + pipe_cycles(in);
  if (slot.warp->is_done()) {
    --running_;
    refill(slot, now_ + kWarpStart);
    return;
  }

  const auto hold = [&](int board, const Scoreboard& until) {
    if (until.clear > slot.boards[board].clear) slot.boards[board] = until;
  };
  hold(in.scheduling.write_board, time_result(slot, place, step));
  hold(in.scheduling.read_board, {now_ + kOperandsRead});
  slot.ready = now_ + in.scheduling.stall + (step.jumped ? settings_.branch_penalty : 0);
  fetch(slot, scheduler);
}

Multiprocessor::Scoreboard Multiprocessor::time_result(const Slot& slot, int place,
                                                       const Step& step) {
  const Instruction& in = kernel_->code[place];
  if (step.address_count == 0) {
    if (in.pipe == Pipe::Bits) return {now_ + kBitsLatency};
    return {now_ + (in.opcode == Opcode::Redux ? kReductionLatency : kOtherLatency)};
  }
  DataCaches::Access access{in, step.addresses(), 0};
  if (in.space == Space::Shared) {
    return {data_.access_shared(access, now_, *profile_).cycle, place, Level::Shared};
  }
  if (in.space == Space::Global) {
    const std::uint64_t first = step.addresses().front();
    const DeviceMemory::Block* const block = memory_.find(first, 1);
    access.origin = first - memory_.offset_of(first);
    if (block != nullptr && block->is_common) access.common = block;
  } else {
    // The stacks lie below all other memory.
    access.origin = (&slot - slots_.data() + 1) * kLanes * kStackBytes;
  }
  const std::uint64_t bytes_before = profile_->l2_bytes;
  const DataCaches::Arrival arrival = data_.access_global(access, now_, *profile_);
  profile_->instructions[place].l2_bytes += profile_->l2_bytes - bytes_before;
  return {arrival.cycle, place, arrival.level};
}

void Multiprocessor::fetch(Slot& slot, Scheduler& scheduler) {
  const int place = slot.warp->place();
  if (const int line = place / kInstructionsPerLine; line != slot.code_line) {
    const bool is_straight = line == slot.code_line + 1;
    if (std::exchange(scheduler.code.sectors(line), 1) == 0) {
      slot.ready += is_straight ? 0 : settings_.i0_miss;
      if (std::exchange(code_.sectors(line), 1) == 0) {
        slot.ready += is_straight ? settings_.i1_miss / 4 : settings_.i1_miss;
      }
    }
    slot.code_line = line;
  }
  const Instruction& next = kernel_->code[place];
  slot.pipe = next.pipe;
  Scoreboard latest;
  for_each_lane(next.scheduling.wait_boards, [&](int board) {
    if (slot.boards[board].clear > latest.clear) latest = slot.boards[board];
  });
  if (latest.clear <= slot.ready) return;
  if (latest.load >= 0) {
    ++profile_->waits[latest.level];
    ++profile_->instructions[latest.load].load_waits;
    profile_->instructions[latest.load].load_cycles += latest.clear - slot.ready;
  }
  slot.ready = latest.clear;
}

}  // namespace warpmate::kernel_model
