// Runs a warp, an instruction at a time. It knows nothing of time.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "kernel_model/kernel.hpp"
#include "kernel_model/lanes.hpp"
#include "kernel_model/memory.hpp"

namespace warpmate::kernel_model {

using SharedMemory = std::shared_ptr<std::vector<std::byte>>;

/// What an instruction did.
struct Step {
  LaneMask active = 0;    // the lanes that its guard let through
  bool was_same = false;  // all 32 lanes took part, and got one and the same result
  bool jumped = false;
  bool found_divergence = false;  // before a collective
  int address_count = 0;
  std::array<std::uint64_t, kLanes> address_list;

  /// Of each active lane's access. Local memory has the lanes' words side by side.
  [[nodiscard]] std::span<const std::uint64_t> addresses() const {
    return std::span(address_list).first(address_count);
  }
};

/// Throws for an instruction that it does not know, a stray or misaligned access, or a deadlock.
class Warp {
 public:
  Warp(const Kernel& kernel, const DeviceMemory& memory, SharedMemory shared, unsigned block,
       unsigned first_thread);

  [[nodiscard]] bool is_done() const { return group_.mask == 0; }
  /// The index of its next instruction.
  [[nodiscard]] int place() const { return group_.place; }
  const Step& step();

 private:
  /// Lanes that are at the same instruction. One group runs until it must wait for another.
  struct Group {
    static constexpr int kFree = -1, kAtWarpSync = 16;

    int place;
    LaneMask mask;
    int barrier = kFree;
    LaneMask awaited = 0;  // at a WARPSYNC
  };

  [[noreturn]] static void fail(const char* cause, const Instruction& instruction);

  // Registers and predicates, in warp_registers.hpp.
  [[nodiscard]] LaneMask test(const Operand& predicate) const;
  /// `word` 1 is the high half of a pair. A minus sign is left to the caller.
  [[nodiscard]] Lanes read_unsigned(const Operand& operand, int word = 0) const;
  [[nodiscard]] Lanes read(const Operand& operand) const;
  [[nodiscard]] Lanes read_constant(const Operand& operand, int word) const;
  void write(const Operand& to, const Lanes& values, int word = 0);
  void set_result(const Instruction& in, std::size_t result, LaneMask bits);

  // In warp_arithmetic.cpp. Each gives the value of the first operand.
  void compute(const Instruction& in);
  Lanes value_of(const Instruction& in);
  Lanes logic(const Instruction& in);
  Lanes add_three(const Instruction& in);
  Lanes multiply_add(const Instruction& in);
  Lanes shift_add(const Instruction& in);
  Lanes load_constant(const Instruction& in);
  [[nodiscard]] Lanes special_register(const Instruction& in) const;
  [[nodiscard]] Lanes pack_predicates(const Instruction& in) const;
  void unpack_predicates(const Instruction& in);
  void compare(const Instruction& in);

  // In warp_collectives.cpp.
  void vote(const Instruction& in);
  Lanes reduce(const Instruction& in);
  Lanes shuffle(const Instruction& in);
  Lanes match(const Instruction& in);

  // In warp_memory.cpp.
  void access(const Instruction& in);
  std::array<std::byte*, kLanes> locate(const Instruction& in, const Operand& address);
  void load(const Instruction& in, const std::array<std::byte*, kLanes>& places);
  void store(const Instruction& in, const std::array<std::byte*, kLanes>& places);
  void update(const Instruction& in, const std::array<std::byte*, kLanes>& places);

  // In warp.cpp.
  void branch(const Instruction& in);
  void jump(const Instruction& in);
  void return_to_callers(const Instruction& in);
  void synchronise(const Instruction& in);
  void suspend(const Group& group);
  void change_group();

  alignas(64) std::array<Lanes, kUniformZero + 2> registers_;
  std::array<LaneMask, kUniformTrue + 1> predicates_{};
  const Kernel& kernel_;
  const DeviceMemory& memory_;
  SharedMemory shared_;
  std::vector<std::byte> stacks_;
  unsigned block_;
  unsigned first_thread_;
  std::array<LaneMask, Group::kAtWarpSync> barriers_{};
  LaneMask alive_ = kEveryLane;
  Group group_{0, kEveryLane};
  std::vector<Group> others_;
  Step step_;
};

}  // namespace warpmate::kernel_model
