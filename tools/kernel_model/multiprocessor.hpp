// A model of one H100 multiprocessor, which runs a whole grid.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "kernel_model/caches.hpp"
#include "kernel_model/warp.hpp"

namespace warpmate::kernel_model {

/// It has four schedulers. Each cycle, each issues one instruction of a warp that has served its
/// stall count, whose scoreboards are clear, and whose pipe is free. It prefers the last one.
class Multiprocessor {
 public:
  Multiprocessor(const CardSettings& settings, const DeviceMemory& memory);

  [[nodiscard]] int resident_blocks(const Kernel& kernel, const Grid& grid) const;
  /// Adds what it did to `profile`.
  void run(const Kernel& kernel, const Grid& grid, Profile& profile);

 private:
  static constexpr std::size_t kSchedulers = 4;
  static constexpr std::uint64_t kNever = ~std::uint64_t{0};

  struct Scoreboard {
    std::uint64_t clear = 0;  // the cycle
    int load = -1;            // the instruction that it waits for, if that is a load
    Level level = Level::Shared;
  };

  /// The place of one resident warp.
  struct Slot {
    std::uint64_t ready = kNever;
    Pipe pipe = Pipe::Other;  // of its next instruction
    int code_line = -1;
    std::unique_ptr<Warp> warp;
    std::uint64_t last_issue = 0;
    std::array<Scoreboard, 8> boards{};
  };

  struct Scheduler {
    std::size_t last_slot;
    std::array<std::uint64_t, kPipes> pipe_free;
    Cache code;
  };

  /// Puts the grid's next warp there, if there is one.
  void refill(Slot& slot, std::uint64_t ready);
  /// Issues an instruction if it can. Returns the first cycle in which it could.
  std::uint64_t schedule(std::size_t number);
  void issue(Slot& slot, Scheduler& scheduler);
  Scoreboard time_result(const Slot& slot, int place, const Step& step);
  /// Works out when the slot's next instruction can issue.
  void fetch(Slot& slot, Scheduler& scheduler);

  CardSettings settings_;
  const DeviceMemory& memory_;
  DataCaches data_;
  Cache code_;
  std::vector<Scheduler> schedulers_;
  std::uint64_t now_ = 0;

  // Of the launch that is running.
  const Kernel* kernel_ = nullptr;
  Grid grid_{};
  Profile* profile_ = nullptr;
  std::vector<Slot> slots_;
  std::size_t started_ = 0;
  std::size_t running_ = 0;
  SharedMemory newest_shared_;
};

}  // namespace warpmate::kernel_model
