// How a warp reads and writes its operands. Every instruction does, so these are inline.
#pragma once

#include "kernel_model/warp.hpp"

namespace warpmate::kernel_model {

inline bool is_zero_register(const Operand& operand) {
  return operand.index == kZeroRegister || operand.index == kUniformZero;
}

inline LaneMask Warp::test(const Operand& predicate) const {
  return predicates_[predicate.index] ^ (predicate.inverted ? kEveryLane : 0);
}

inline Lanes Warp::read_unsigned(const Operand& operand, int word) const {
  const Word flips = operand.inverted ? ~Word{0} : 0;
  if (operand.kind == Operand::Kind::Register) {
    const Lanes& held =
        registers_[is_zero_register(operand) ? kZeroRegister : operand.index + word];
    return each_lane([&](int lane) { return held[lane] ^ flips; });
  }
  if (operand.kind == Operand::Kind::Constant) {
    const Lanes held = read_constant(operand, word);
    return each_lane([&](int lane) { return held[lane] ^ flips; });
  }
  return in_every_lane(static_cast<Word>(operand.number >> 32 * word));
}

inline Lanes Warp::read(const Operand& operand) const {
  const Lanes values = read_unsigned(operand);
  const Word sign = operand.minus ? ~Word{0} : 0;
  return each_lane([&](int lane) { return (values[lane] ^ sign) - sign; });
}

inline void Warp::write(const Operand& to, const Lanes& values, int word) {
  if (is_zero_register(to)) return;
  const LaneMask active = step_.active;
  if (step_.was_same) {
    step_.was_same = lanes_where([&](int lane) { return values[lane] != values[0]; }) == 0;
  }
  Lanes& held = registers_[to.index + word];
  if (to.index >= kFirstUniform) {
    held = in_every_lane(values[std::countr_zero(active)]);
  } else if (active == kEveryLane) {
    held = values;
  } else {
    held = each_lane([&](int lane) {
      const Word taken = 0U - static_cast<Word>(has_lane(active, lane));
      return (values[lane] & taken) | (held[lane] & ~taken);
    });
  }
}

inline void Warp::set_result(const Instruction& in, std::size_t result, LaneMask bits) {
  if (result >= in.results.size()) return;
  const int index = in.results[result].index;
  if (index == kTrue || index == kUniformTrue) return;
  step_.was_same &= bits == 0 || bits == kEveryLane;
  bits &= step_.active;
  if (index >= kFirstUniformPredicate) {
    predicates_[index] = bits != 0 ? kEveryLane : 0;
  } else {
    predicates_[index] = (predicates_[index] & ~step_.active) | bits;
  }
}

}  // namespace warpmate::kernel_model
