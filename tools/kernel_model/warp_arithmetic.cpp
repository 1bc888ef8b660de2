// The instructions in which each lane works on its own registers.
#include <algorithm>
#include <cstring>

#include "kernel_model/warp_registers.hpp"

namespace warpmate::kernel_model {
namespace {

using TwoWords = std::uint64_t;
using enum Modifier;

constexpr std::int32_t as_signed(Word word) { return static_cast<std::int32_t>(word); }
constexpr TwoWords join(Word high, Word low) { return TwoWords{high} << 32 | low; }

/// Bit by bit, the entry of a truth table that three bits choose.
constexpr Word look_up(Word table, Word a, Word b, Word c) {
  const auto entry = [&](int i) { return 0U - (table >> i & 1); };
  const auto pick = [](Word by, Word one, Word zero) { return (by & one) | (~by & zero); };
  return pick(a, pick(b, pick(c, entry(7), entry(6)), pick(c, entry(5), entry(4))),
              pick(b, pick(c, entry(3), entry(2)), pick(c, entry(1), entry(0))));
}

/// `combine` on the low halves and on the high ones, which it gets with their signs.
template <typename Combine>
Lanes on_halves(const Lanes& a, const Lanes& b, Combine combine) {
  return each_lane([&](int l) {
    const Word low = combine(l, std::int16_t(a[l]), std::int16_t(b[l]));
    const Word high = combine(l, as_signed(a[l]) >> 16, as_signed(b[l]) >> 16);
    return (low & 0xFFFF) | high << 16;
  });
}

Lanes add(const Instruction& in, const Lanes& a, const Lanes& b) {
  const int first = in.operands[1].minus ? -1 : 1;
  const int second = in.operands[2].minus ? -1 : 1;
  if (!in.has(Pairs)) return each_lane([&](int l) { return first * a[l] + second * b[l]; });
  return on_halves(a, b, [&](int /*l*/, int x, int y) { return first * x + second * y; });
}

Lanes min_or_max(const Instruction& in, const Lanes& a, const Lanes& b, LaneMask takes_min) {
  const int floor = in.has(Relu) ? 0 : INT32_MIN;
  const auto choose = [&](int l, int x, int y) {
    return std::max((x < y) == has_lane(takes_min, l) ? x : y, floor);
  };
  if (in.has(Pairs)) return on_halves(a, b, choose);
  const Word bias = in.has(U32) ? 1U << 31 : 0;
  return each_lane(
      [&](int l) { return choose(l, as_signed(a[l] ^ bias), as_signed(b[l] ^ bias)) ^ bias; });
}

/// Two halves or four bytes of `a`, by as many bytes of `b`.
Lanes dot_product(const Instruction& in, const Lanes& a, const Lanes& b, Lanes sums) {
  const int bits = in.has(FourBytes) ? 8 : 16;
  const auto field = [](Word word, int first, int width, bool is_signed) {
    const Word sign = is_signed ? 1U << (width - 1) : 0;
    return ((word >> first & ((1U << width) - 1)) ^ sign) - sign;
  };
  for (int i = 0; i < 32 / bits; ++i) {
    const int byte = i + (in.has(Hi) ? 2 : 0);
    sums = each_lane([&](int l) {
      return sums[l] + field(a[l], bits * i, bits, in.has(FirstSigned)) *
                           field(b[l], 8 * byte, 8, in.has(SecondSigned));
    });
  }
  return sums;
}

/// From the top down: the low half of `rest`, then `high` and `low`, each limited to a byte.
Lanes pack_bytes(const Lanes& high, const Lanes& low, const Lanes& rest) {
  const auto byte = [](Word word) {
    return static_cast<Word>(std::clamp(as_signed(word), 0, 255));
  };
  return each_lane([&](int l) { return rest[l] << 16 | byte(high[l]) << 8 | byte(low[l]); });
}

/// One word of the pair `high`, `low` after a shift.
Lanes funnel_shift(const Instruction& in, const Lanes& low, const Lanes& amounts,
                   const Lanes& high) {
  const Word width = in.has(U64) || in.has(S64) ? 64 : 32;
  const Word wrap = in.has(Wrap) ? width - 1 : ~Word{0};
  const Lanes by = each_lane([&](int l) { return std::min(amounts[l] & wrap, width); });
  const TwoWords down = in.has(Hi) ? 32 : 0;
  const auto pair = [&](int l) { return join(high[l], low[l]); };
  // A shift by 64 is made as two.
  const auto first = [&](int l) { return TwoWords{by[l] / 2}; };
  const auto second = [&](int l) { return TwoWords{by[l] - by[l] / 2}; };
  if (in.has(Left))
    return each_lane([&](int l) { return pair(l) << first(l) << second(l) >> down; });
  if (in.has(S32) || in.has(S64)) {
    return each_lane([&](int l) { return std::int64_t(pair(l)) >> first(l) >> second(l) >> down; });
  }
  return each_lane([&](int l) { return pair(l) >> first(l) >> second(l) >> down; });
}

/// Each nibble of `choices` picks a byte of the pair, or with its high bit that byte's sign.
Lanes permute(const Lanes& low, const Lanes& choices, const Lanes& high) {
  const auto byte = [&](int l, int i) {
    const Word choice = choices[l] >> 4 * i;
    const Word from_high = 0U - (choice >> 2 & 1);
    const Word picked = ((high[l] & from_high) | (low[l] & ~from_high)) >> 8 * (choice & 3) & 255;
    return ((choice & 8) != 0 ? (picked >> 7) * 255 : picked) << 8 * i;
  };
  return each_lane([&](int l) { return byte(l, 0) | byte(l, 1) | byte(l, 2) | byte(l, 3); });
}

Lanes on_one_word(const Instruction& in, const Lanes& a) {
  switch (in.opcode) {
    case Opcode::Iabs:
      return each_lane([&](int l) { return as_signed(a[l]) < 0 ? 0 - a[l] : a[l]; });
    case Opcode::Popc:
      return each_lane([&](int l) { return std::popcount(a[l]); });
    case Opcode::Flo:
      return each_lane([&](int l) {
        const int zeros = std::countl_zero(a[l]);
        return in.has(ShiftAmount) && a[l] != 0 ? zeros : 31 - zeros;
      });
    case Opcode::Brev:
      return each_lane([&](int l) {
        Word reversed = 0;
        for (int i = 0; i < 32; ++i) reversed |= (a[l] >> i & 1) << (31 - i);
        return reversed;
      });
    default:
      return a;
  }
}

Lanes bit_mask(const Instruction& in, const Lanes& firsts, const Lanes& widths) {
  const Word wrap = in.has(Wrap) ? 31 : ~Word{0};
  return each_lane([&](int l) {
    return ((TwoWords{1} << std::min(widths[l] & wrap, 32U)) - 1)
           << std::min(firsts[l] & wrap, 32U);
  });
}

Lanes extend(const Instruction& in, const Lanes& a, const Lanes& widths) {
  const Lanes masks = bit_mask(in, {}, widths);
  return each_lane([&](int l) {
    const Word sign = in.has(U32) ? 0 : masks[l] ^ masks[l] >> 1;
    return ((a[l] & masks[l]) ^ sign) - sign;
  });
}

}  // namespace

void Warp::compute(const Instruction& in) {
  const std::vector<Operand>& o = in.operands;
  switch (in.opcode) {
    case Opcode::Nop:
      break;
    case Opcode::Isetp:
      compare(in);
      break;
    case Opcode::Plop3: {
      const LaneMask first = look_up(o[3].number, test(o[0]), test(o[1]), test(o[2]));
      set_result(in, 1, look_up(o[4].number, test(o[0]), test(o[1]), test(o[2])));
      set_result(in, 0, first);
      break;
    }
    case Opcode::R2p:
      unpack_predicates(in);
      break;
    case Opcode::Vote:
      vote(in);
      break;
    default:
      write(o[0], value_of(in));
  }
}

Lanes Warp::value_of(const Instruction& in) {
  const std::vector<Operand>& o = in.operands;
  // clang-format off
  switch (in.opcode) {
    case Opcode::Lop3: return logic(in);
    case Opcode::Iadd3: return add_three(in);
    case Opcode::Imad: return multiply_add(in);
    case Opcode::Lea: return shift_add(in);
    case Opcode::Shf: return funnel_shift(in, read(o[1]), read(o[2]), read(o[3]));
    case Opcode::Prmt: return permute(read(o[1]), read(o[2]), read(o[3]));
    case Opcode::Idp: return dot_product(in, read(o[1]), read(o[2]), read(o[3]));
    case Opcode::I2ip: return pack_bytes(read(o[1]), read(o[2]), read(o[3]));
    case Opcode::Viadd: return add(in, read_unsigned(o[1]), read_unsigned(o[2]));
    case Opcode::Vimnmx: return min_or_max(in, read(o[1]), read(o[2]), test(o[3]));
    case Opcode::Vimnmx3:
      return min_or_max(in, min_or_max(in, read(o[1]), read(o[2]), test(o[4])), read(o[3]),
                        test(o[4]));
    case Opcode::Viaddmnmx:
      return min_or_max(in, add(in, read_unsigned(o[1]), read_unsigned(o[2])), read(o[3]),
                        test(o[4]));
    case Opcode::Bmsk: return bit_mask(in, read(o[1]), read(o[2]));
    case Opcode::Sgxt: return extend(in, read(o[1]), read(o[2]));
    case Opcode::Ldc: return load_constant(in);
    case Opcode::S2r: return special_register(in);
    case Opcode::P2r: return pack_predicates(in);
    case Opcode::Redux: return reduce(in);
    case Opcode::Shfl: return shuffle(in);
    case Opcode::Match: return match(in);
    case Opcode::Cs2r:
      if (o[1].text != "SRZ") fail("unknown register", in);
      write(o[0], {}, 1);
      return {};
    case Opcode::Sel: {
      const Lanes a = read(o[1]);
      const Lanes b = read(o[2]);
      const LaneMask first = test(o[3]);
      return each_lane([&](int l) { return has_lane(first, l) ? Word{a[l]} : Word{b[l]}; });
    }
    default: return on_one_word(in, read(o[1]));
  }
  // clang-format on
}

Lanes Warp::logic(const Instruction& in) {
  const std::vector<Operand>& o = in.operands;
  const Lanes a = read_unsigned(o[1]);
  const Lanes b = read_unsigned(o[2]);
  const Lanes c = read_unsigned(o[3]);
  const auto table = static_cast<Word>(o[4].number);
  const Lanes values = each_lane([&](int l) { return look_up(table, a[l], b[l], c[l]); });
  if (!in.results.empty()) {
    const LaneMask any = lanes_where([&](int l) { return values[l] != 0; });
    set_result(in, 0, in.has(PredicateAnd) ? any & test(o[5]) : any | test(o[5]));
  }
  return values;
}

Lanes Warp::add_three(const Instruction& in) {
  const std::vector<Operand>& o = in.operands;
  Lanes sums{};
  Lanes carries{};
  const auto add_term = [&](const Lanes& term) {
    sums = each_lane([&](int l) { return sums[l] + term[l]; });
    carries = each_lane([&](int l) { return carries[l] + Word{sums[l] < term[l]}; });
  };
  for (int i = 1; i <= 3; ++i) {
    const Lanes term = read(o[i]);
    add_term(term);
    // A negative is the complement plus one, so that of zero carries.
    if (o[i].minus) carries = each_lane([&](int l) { return carries[l] + Word{term[l] == 0}; });
  }
  if (in.has(X)) {
    const LaneMask first = test(o[4]);
    const LaneMask second = test(o[5]);
    add_term(each_lane([&](int l) { return Word{has_lane(first, l)} + has_lane(second, l); }));
  }
  if (!in.results.empty()) {
    set_result(in, 0, lanes_where([&](int l) { return carries[l] >= 1; }));
    set_result(in, 1, lanes_where([&](int l) { return carries[l] >= 2; }));
  }
  return sums;
}

Lanes Warp::multiply_add(const Instruction& in) {
  const std::vector<Operand>& o = in.operands;
  const Lanes a = read(o[1]);
  const Lanes b = read(o[2]);
  const Lanes c = read(o[3]);
  const LaneMask carry = in.has(X) ? test(o[4]) : 0;
  if (!in.has(Wide) && !in.has(Hi)) {
    return each_lane([&](int l) { return a[l] * b[l] + c[l] + Word{has_lane(carry, l)}; });
  }
  if (o[3].minus) fail("unknown instruction", in);
  const Lanes c_high = read_unsigned(o[3], 1);
  const bool is_unsigned = in.has(U32);
  std::array<TwoWords, kLanes> products;
  for (int l = 0; l < kLanes; ++l) {
    products[l] =
        is_unsigned ? TwoWords{a[l]} * b[l] : std::int64_t{as_signed(a[l])} * as_signed(b[l]);
  }
  const auto sum = [&](int l) { return products[l] + join(c_high[l], c[l]) + has_lane(carry, l); };
  if (!in.results.empty()) {
    set_result(in, 0, lanes_where([&](int l) { return sum(l) < products[l]; }));
  }
  const Lanes high = each_lane([&](int l) { return sum(l) >> 32; });
  if (in.has(Hi)) return high;
  write(o[0], high, 1);
  return each_lane(sum);
}

Lanes Warp::shift_add(const Instruction& in) {
  const std::vector<Operand>& o = in.operands;
  if ((o[1].minus || o[2].minus) && !in.results.empty()) fail("unknown carry", in);
  const Lanes a = read(o[1]);
  const Lanes b = read(o[2]);
  const bool has_pair = in.has(Hi) && !in.has(Sx32);
  const Lanes high =
      has_pair ? read(o[3]) : each_lane([&](int l) { return as_signed(a[l]) >> 31; });
  const auto shift = static_cast<int>(o[has_pair ? 4 : 3].number);
  const int down = in.has(Hi) ? 32 : 0;
  const Lanes shifted = each_lane([&](int l) { return join(high[l], a[l]) << shift >> down; });
  const LaneMask carry = in.has(X) ? test(o.back()) : 0;
  const auto sum = [&](int l) { return TwoWords{shifted[l]} + b[l] + has_lane(carry, l); };
  if (!in.results.empty()) set_result(in, 0, lanes_where([&](int l) { return sum(l) >> 32 != 0; }));
  return each_lane(sum);
}

Lanes Warp::read_constant(const Operand& operand, int word) const {
  const std::string& bank = kernel_.constants.at(operand.bank);
  const std::size_t first = operand.number + registers_[operand.uniform][0] + 4 * word;
  const auto at = [&](Word offset) {
    Word value = 0;
    bank.copy(reinterpret_cast<char*>(&value), sizeof value, static_cast<Word>(first + offset));
    return value;
  };
  if (operand.index == kZeroRegister) return in_every_lane(at(0));
  Lanes values{};
  for_each_lane(step_.active, [&](int l) { values[l] = at(registers_[operand.index][l]); });
  return values;
}

Lanes Warp::load_constant(const Instruction& in) {
  const Lanes low = read(in.operands[1]);
  if (in.bytes == 8) write(in.operands[0], read_unsigned(in.operands[1], 1), 1);
  if (in.bytes >= 4) return low;
  const Word mask = (1U << 8 * in.bytes) - 1;
  const Word sign = in.has(S8) || in.has(S16) ? mask ^ mask >> 1 : 0;
  return each_lane([&](int l) { return ((low[l] & mask) ^ sign) - sign; });
}

Lanes Warp::special_register(const Instruction& in) const {
  const std::string& name = in.operands[1].text;
  if (name == "SR_TID.X") return each_lane([&](int l) { return first_thread_ + l; });
  if (name == "SR_LANEID") return each_lane([](int l) { return l; });
  if (name == "SR_EQMASK") return kLaneBits;
  if (name == "SR_LTMASK") return each_lane([](int l) { return kLaneBits[l] - 1; });
  if (name == "SR_CTAID.X") return in_every_lane(block_);
  // A block's place in its cluster, and the high word of a generic address of shared memory.
  if (name == "SR_CgaCtaId" || name == "SR_SWINHI") return {};
  fail("unknown register", in);
}

Lanes Warp::pack_predicates(const Instruction& in) const {
  const Lanes kept = read(in.operands[2]);
  const Lanes wanted = read(in.operands[3]);
  Lanes packed{};
  for (int p = 0; p < kTrue; ++p) {
    packed = each_lane([&](int l) { return packed[l] | Word{has_lane(predicates_[p], l)} << p; });
  }
  return each_lane([&](int l) { return (packed[l] & wanted[l]) | (kept[l] & ~wanted[l]); });
}

void Warp::unpack_predicates(const Instruction& in) {
  const Lanes packed = read(in.operands[1]);
  for (int p = 0; p < kTrue; ++p) {
    if ((in.operands[2].number >> p & 1) == 0) continue;
    const Word bit = 1U << (8 * in.operands[1].number + p);
    const LaneMask bits = lanes_where([&](int l) { return (packed[l] & bit) != 0; });
    predicates_[p] = (predicates_[p] & ~step_.active) | (bits & step_.active);
  }
}

void Warp::compare(const Instruction& in) {
  const std::vector<Operand>& o = in.operands;
  const Lanes a = read(o[0]);
  const Lanes b = read(o[1]);
  const Word bias = in.has(U32) ? 0 : 1U << 31;
  const LaneMask less = lanes_where([&](int l) { return (a[l] ^ bias) < (b[l] ^ bias); });
  const LaneMask equal = lanes_where([&](int l) { return a[l] == b[l]; });
  LaneMask bits = 0;
  if (in.has(Lt) || in.has(Le) || in.has(Ne)) bits |= less;
  if (in.has(Le) || in.has(Ge) || in.has(Eq)) bits |= equal;
  if (in.has(Gt) || in.has(Ge) || in.has(Ne)) bits |= ~(less | equal);
  // These are the high words of pairs. Where they are equal, the low words decide.
  if (in.has(Ex)) bits = (bits & ~equal) | (test(o[3]) & equal);
  const LaneMask other = test(o[2]);
  const auto combined = [&](LaneMask own) {
    if (in.has(And)) return own & other;
    return in.has(Or) ? own | other : own ^ other;
  };
  set_result(in, 1, combined(~bits));
  set_result(in, 0, combined(bits));
}

}  // namespace warpmate::kernel_model
