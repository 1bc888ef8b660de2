// A warp's control flow: how its lanes part and meet again.
#include "kernel_model/warp.hpp"

#include <fmt/format.h>

#include <cstring>
#include <stdexcept>
#include <utility>

#include "kernel_model/warp_registers.hpp"

namespace warpmate::kernel_model {

Warp::Warp(const Kernel& kernel, const DeviceMemory& memory, SharedMemory shared, unsigned block,
           unsigned first_thread)
    : kernel_(kernel),
      memory_(memory),
      shared_(std::move(shared)),
      block_(block),
      first_thread_(first_thread) {
  std::memset(&registers_, kUnwrittenByte, sizeof registers_);
  registers_[kZeroRegister] = registers_[kUniformZero] = {};
  predicates_[kTrue] = predicates_[kUniformTrue] = kEveryLane;
}

void Warp::fail(const char* cause, const Instruction& instruction) {
  throw std::runtime_error(
      fmt::format("{}: {}in {}", cause, instruction.text, fmt::join(instruction.functions, ", ")));
}

const Step& Warp::step() {
  const Instruction& in = kernel_.code[group_.place++];
  step_.active = group_.mask & test(in.guard);
  step_.was_same = group_.mask == kEveryLane && (step_.active == 0 || step_.active == kEveryLane);
  step_.jumped = step_.found_divergence = false;
  step_.address_count = 0;
  if (step_.active == 0) return step_;
  if (in.opcode == Opcode::Unknown) fail("unknown instruction", in);
  if (in.pipe == Pipe::Branch) {
    branch(in);
  } else if (in.space != Space::None) {
    access(in);
  } else {
    compute(in);
  }
  return step_;
}

/// BSSY names the lanes that are to meet at the BSYNC of the same barrier; BREAK excuses some.
void Warp::branch(const Instruction& in) {
  const std::vector<Operand>& operands = in.operands;
  LaneMask& active = step_.active;
  if (!operands.empty() && operands[0].kind == Operand::Kind::Predicate)
    active &= test(operands[0]);
  if (active == 0) return;
  step_.was_same &= active == kEveryLane;
  switch (in.opcode) {
    case Opcode::Bssy:
      barriers_[operands[0].index] = active;
      break;
    case Opcode::Break:
      barriers_[operands.back().index] &= ~active;
      break;
    case Opcode::Bra:
      jump(in);
      break;
    case Opcode::Ret:
      return_to_callers(in);
      break;
    case Opcode::Exit:
      alive_ &= ~active;
      group_.mask &= ~active;
      break;
    case Opcode::Bsync:
      if (active != group_.mask || (barriers_[operands[0].index] & alive_ & ~active) != 0) {
        suspend({group_.place, active, operands[0].index});
      }
      break;
    default:
      synchronise(in);
  }
  if (group_.mask == 0 && alive_ != 0) change_group();
}

void Warp::jump(const Instruction& in) {
  if (in.has(Modifier::Div) || in.has(Modifier::Conv)) {
    const LaneMask wanted = read(in.operands.end()[-2])[0];
    step_.found_divergence = (wanted & alive_) != group_.mask;
    if (step_.found_divergence != in.has(Modifier::Div)) return;
  }
  step_.jumped = true;
  const auto target = static_cast<int>(in.operands.back().number);
  if (step_.active == group_.mask) {
    group_.place = target;
  } else {
    suspend({target, step_.active});
  }
}

/// Lanes that met in a function may have called it from different places.
void Warp::return_to_callers(const Instruction& in) {
  constexpr int kInstructionBytes = 16;
  const Lanes addresses = read(in.operands[0]);
  for (LaneMask rest = step_.active; rest != 0;) {
    const Word address = addresses[std::countr_zero(rest)];
    const LaneMask lanes = rest & lanes_where([&](int lane) { return addresses[lane] == address; });
    suspend({static_cast<int>(address / kInstructionBytes), lanes});
    rest &= ~lanes;
  }
}

/// Each lane waits for those in its mask. Lanes with different masks run a collective apart.
void Warp::synchronise(const Instruction& in) {
  const LaneMask active = step_.active;
  const Lanes masks = in.has(Modifier::All) ? in_every_lane(kEveryLane) : read(in.operands[0]);
  const auto with_mask_of = [&](LaneMask some) {
    const LaneMask mask = masks[std::countr_zero(some)];
    return active & lanes_where([&](int lane) { return masks[lane] == mask; });
  };
  const LaneMask absent = alive_ & ~active;
  const LaneMask waiting = lanes_where([&](int lane) { return (masks[lane] & absent) != 0; });
  const bool parts = in.has(Modifier::Collective) && with_mask_of(active) != active;
  if ((waiting & active) == 0 && !parts) return;
  for (LaneMask rest = active; rest != 0; rest &= ~with_mask_of(rest)) {
    suspend({group_.place, with_mask_of(rest), Group::kAtWarpSync, masks[std::countr_zero(rest)]});
  }
}

void Warp::suspend(const Group& group) {
  others_.push_back(group);
  group_.mask &= ~group.mask;
}

/// Goes on with the latest group that is free, or whose barrier all have reached.
void Warp::change_group() {
  step_.jumped = true;
  for (std::size_t i = others_.size(); i-- > 0;) {
    const Group next = others_[i];
    if (next.barrier == Group::kFree) {
      group_ = next;
      others_.erase(others_.begin() + static_cast<std::ptrdiff_t>(i));
      return;
    }
    const auto waits_too = [&](const Group& other) {
      return other.barrier == next.barrier && other.awaited == next.awaited;
    };
    LaneMask absent = next.barrier == Group::kAtWarpSync ? next.awaited : barriers_[next.barrier];
    for (const Group& other : others_) absent &= waits_too(other) ? ~other.mask : kEveryLane;
    if ((absent & alive_) != 0) continue;
    group_ = {next.place, 0};
    for (Group& other : others_) {
      if (!waits_too(other)) continue;
      other.barrier = Group::kFree;
      if (other.place == next.place) group_.mask |= std::exchange(other.mask, 0);
    }
    std::erase_if(others_, [](const Group& other) { return other.mask == 0; });
    return;
  }
  fail("the lanes of a warp wait for each other for ever", kernel_.code[group_.place - 1]);
}

}  // namespace warpmate::kernel_model
