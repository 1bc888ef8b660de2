// Loads, stores and atomics.
#include <algorithm>
#include <cstring>

#include "kernel_model/warp_registers.hpp"

namespace warpmate::kernel_model {
namespace {

using Places = std::array<std::byte*, kLanes>;

template <typename T>
Lanes gather(const Places& places, LaneMask active, int offset = 0) {
  Lanes values{};
  for_each_lane(active, [&](int lane) {
    T value;
    std::memcpy(&value, places[lane] + offset, sizeof value);
    values[lane] = static_cast<Word>(int{value});
  });
  return values;
}

template <typename T>
void scatter(const Lanes& values, const Places& places, LaneMask active, int offset = 0) {
  for_each_lane(active, [&](int lane) {
    const auto value = static_cast<T>(values[lane]);
    std::memcpy(places[lane] + offset, &value, sizeof value);
  });
}

/// What an atomic leaves in memory.
std::uint64_t updated(const Instruction& in, std::uint64_t old, std::uint64_t given,
                      std::uint64_t replacement) {
  using enum Modifier;
  if (in.has(Cas)) return old == given ? replacement : old;
  if (in.has(Add)) return old + given;
  if (in.has(And)) return old & given;
  if (in.has(Or)) return old | given;
  if (in.has(Xor)) return old ^ given;
  if (in.has(Exch)) return given;
  const std::uint64_t bias =
      in.has(S32) || in.has(S64) ? std::uint64_t{1} << (8 * in.bytes - 1) : 0;
  return ((old ^ bias) < (given ^ bias)) == in.has(Min) ? old : given;
}

}  // namespace

void Warp::access(const Instruction& in) {
  const bool has_result = in.opcode == Opcode::Load || in.opcode == Opcode::Atomic;
  const Places places = locate(in, in.operands[has_result ? 1 : 0]);
  if (in.opcode == Opcode::Load) load(in, places);
  if (in.opcode == Opcode::Store) store(in, places);
  if (in.opcode == Opcode::Atomic || in.opcode == Opcode::Reduction) update(in, places);
  step_.was_same &= has_result;
}

Places Warp::locate(const Instruction& in, const Operand& address) {
  const Lanes& low = registers_[address.index];
  // A global address is a pair of registers, or a pair of uniform ones and perhaps a word.
  const bool has_base = in.space == Space::Global && address.uniform != kUniformZero;
  const bool is_pair = address.is_wide || (in.space == Space::Global && !has_base);
  const Lanes& high = registers_[is_pair ? address.index + 1 : kZeroRegister];
  std::uint64_t base = address.number + registers_[address.uniform][0];
  if (has_base) base += std::uint64_t{registers_[address.uniform + 1][0]} << 32;
  if (in.space == Space::Local) stacks_.resize(kLanes * kStackBytes, std::byte{kUnwrittenByte});

  Places places;
  const DeviceMemory::Block* block = nullptr;
  for_each_lane(step_.active, [&](int lane) {
    std::uint64_t at =
        base + std::uint64_t{low[lane]} * address.scale + (std::uint64_t{high[lane]} << 32);
    bool is_sound = (at & (in.bytes - 1)) == 0;
    if (in.space == Space::Global) {
      if (block == nullptr || !block->holds(at, in.bytes)) block = memory_.find(at, in.bytes);
      is_sound &= block != nullptr;
      places[lane] = memory_.at(at);
    } else if (in.space == Space::Shared) {
      at = static_cast<Word>(at) + kReservedSharedBytes - kernel_.first_shared_address;
      is_sound &= at >= kReservedSharedBytes && at + in.bytes <= shared_->size();
      places[lane] = shared_->data() + at;
    } else {
      at = static_cast<Word>(at);
      is_sound &= at + in.bytes <= kStackBytes;
      places[lane] = stacks_.data() + lane * kStackBytes + at;
      at = at * kLanes + lane * in.bytes;
    }
    if (!is_sound && in.opcode != Opcode::Prefetch) fail("stray or misaligned access", in);
    step_.address_list[step_.address_count++] = at;
  });
  return places;
}

void Warp::load(const Instruction& in, const Places& places) {
  const Operand& to = in.operands[0];
  const LaneMask active = step_.active;
  if (in.bytes == 1) {
    write(to,
          (in.has(Modifier::S8) ? gather<std::int8_t> : gather<std::uint8_t>)(places, active, 0));
  } else if (in.bytes == 2) {
    write(to, (in.has(Modifier::S16) ? gather<std::int16_t> : gather<std::uint16_t>)(places, active,
                                                                                     0));
  }
  for (int word = 0; word < in.bytes / 4; ++word) {
    write(to, gather<int>(places, active, 4 * word), word);
  }
}

void Warp::store(const Instruction& in, const Places& places) {
  const Operand& from = in.operands.back();
  if (in.bytes == 1) scatter<std::uint8_t>(read(from), places, step_.active);
  if (in.bytes == 2) scatter<std::uint16_t>(read(from), places, step_.active);
  for (int word = 0; word < in.bytes / 4; ++word) {
    scatter<Word>(read_unsigned(from, word), places, step_.active, 4 * word);
  }
}

void Warp::update(const Instruction& in, const Places& places) {
  const auto pairs_of = [&](const Operand& operand) {
    return [low = read(operand), high = in.bytes == 8 ? read_unsigned(operand, 1) : Lanes{}](
               int lane) { return std::uint64_t{high[lane]} << 32 | low[lane]; };
  };
  const auto given = pairs_of(in.operands.end()[in.has(Modifier::Cas) ? -2 : -1]);
  const auto replacement = pairs_of(in.operands.back());
  std::array<std::uint64_t, kLanes> old{};
  for_each_lane(step_.active, [&](int lane) {
    std::memcpy(&old[lane], places[lane], in.bytes);
    const std::uint64_t value = updated(in, old[lane], given(lane), replacement(lane));
    std::memcpy(places[lane], &value, in.bytes);
  });
  for (int word = 0; in.opcode == Opcode::Atomic && word < in.bytes / 4; ++word) {
    write(in.operands[0], each_lane([&](int lane) { return old[lane] >> 32 * word; }), word);
  }
}

}  // namespace warpmate::kernel_model
