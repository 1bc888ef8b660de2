// The instructions in which the lanes of a warp read each other's registers.
#include "kernel_model/warp_registers.hpp"

namespace warpmate::kernel_model {

using enum Modifier;

void Warp::vote(const Instruction& in) {
  const LaneMask ballot = test(in.operands.back()) & step_.active;
  bool holds = in.has(All) ? ballot == step_.active : ballot != 0;
  if (in.has(Eq)) holds = ballot == 0 || ballot == step_.active;
  set_result(in, 0, holds ? kEveryLane : 0);
  if (in.operands[0].kind == Operand::Kind::Register) write(in.operands[0], in_every_lane(ballot));
}

Lanes Warp::reduce(const Instruction& in) {
  const Lanes values = read(in.operands[1]);
  const Word bias = in.has(S32) ? 1U << 31 : 0;
  const auto fold = [&](auto combine) {
    Word total = values[std::countr_zero(step_.active)];
    for_each_lane(step_.active & (step_.active - 1),
                  [&](int lane) { total = combine(total, values[lane]); });
    return in_every_lane(total);
  };
  step_.was_same = false;
  if (in.has(Sum)) return fold([](Word a, Word b) { return a + b; });
  if (in.has(Or)) return fold([](Word a, Word b) { return a | b; });
  if (in.has(Xor)) return fold([](Word a, Word b) { return a ^ b; });
  if (in.has(Max)) return fold([&](Word a, Word b) { return (a ^ bias) < (b ^ bias) ? b : a; });
  if (in.has(Min)) return fold([&](Word a, Word b) { return (a ^ bias) < (b ^ bias) ? a : b; });
  return fold([](Word a, Word b) { return a & b; });
}

Lanes Warp::shuffle(const Instruction& in) {
  const Lanes values = read(in.operands[1]);
  const Lanes choices = read(in.operands[2]);
  // The bits of a lane's number that name its segment, and the last lane that it may read there.
  const Lanes bounds = read(in.operands[3]);
  const auto segment = [&](int l) { return static_cast<int>(bounds[l] >> 8 & 31); };
  const Lanes sources = each_lane([&](int l) {
    const auto by = static_cast<int>(choices[l] & 31);
    if (in.has(Up) || in.has(Down)) return in.has(Up) ? l - by : l + by;
    return in.has(Butterfly) ? l ^ by : (l & segment(l)) | (by & ~segment(l));
  });
  const LaneMask inside = lanes_where([&](int l) {
    const int limit = (l & segment(l)) | (static_cast<int>(bounds[l] & 31) & ~segment(l));
    const auto source = static_cast<int>(sources[l]);
    return in.has(Up) ? source >= limit : source <= limit;
  });
  set_result(in, 0, inside);
  step_.was_same = false;
  return each_lane([&](int l) { return values[has_lane(inside, l) ? sources[l] : l]; });
}

Lanes Warp::match(const Instruction& in) {
  const Lanes low = read(in.operands[1]);
  const Lanes high = in.has(U64) ? read_unsigned(in.operands[1], 1) : Lanes{};
  const Lanes peers = each_lane([&](int own) {
    return step_.active &
           lanes_where([&](int l) { return ((low[l] ^ low[own]) | (high[l] ^ high[own])) == 0; });
  });
  step_.was_same = false;
  if (!in.has(All)) return peers;
  const bool all_agree = peers[std::countr_zero(step_.active)] == step_.active;
  set_result(in, 0, all_agree ? kEveryLane : 0);
  return in_every_lane(all_agree ? step_.active : 0);
}

}  // namespace warpmate::kernel_model
