#include "kernel_model/instruction.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

namespace warpmate::kernel_model {
namespace {

struct OpcodeInfo {
  Opcode opcode;
  Pipe pipe;
  std::size_t results = 0;  // the most predicates that it writes
  Space space = Space::None;
};

OpcodeInfo look_up_opcode(std::string_view name) {
  using enum Opcode;
  using enum Pipe;
  using enum Space;
  // clang-format off
  static const std::map<std::string_view, OpcodeInfo> known{
      {"LOP3", {Lop3, Alu, 1}}, {"PLOP3", {Plop3, Alu, 2}}, {"SEL", {Sel, Alu}},
      {"IADD3", {Iadd3, Alu, 2}}, {"LEA", {Lea, Alu, 1}}, {"ISETP", {Isetp, Alu, 2}},
      {"SHF", {Shf, Alu}}, {"PRMT", {Prmt, Alu}}, {"MOV", {Mov, Alu}}, {"IABS", {Iabs, Alu}},
      {"VIMNMX", {Vimnmx, Alu}}, {"VIMNMX3", {Vimnmx3, Alu}}, {"VIADDMNMX", {Viaddmnmx, Alu}},
      {"IMNMX", {Vimnmx, Alu}}, {"I2IP", {I2ip, Alu}}, {"R2P", {R2p, Alu}},
      {"P2R", {P2r, Alu}}, {"CS2R", {Cs2r, Alu}}, {"SGXT", {Sgxt, Alu}}, {"BMSK", {Bmsk, Alu}},
      {"VOTE", {Vote, Alu, 1}}, {"VOTEU", {Vote, Alu, 1}},
      {"IMAD", {Imad, Multiplier, 1}}, {"VIADD", {Viadd, Multiplier}}, {"IDP", {Idp, Multiplier}},
      {"POPC", {Popc, Bits}}, {"FLO", {Flo, Bits}}, {"BREV", {Brev, Bits}},
      {"LDG", {Load, Memory, 0, Global}}, {"STG", {Store, Memory, 0, Global}},
      // A generic address, which here may only be a global one.
      {"LD", {Load, Memory, 0, Global}},
      {"LDS", {Load, Memory, 0, Shared}}, {"STS", {Store, Memory, 0, Shared}},
      {"LDL", {Load, Memory, 0, Local}}, {"STL", {Store, Memory, 0, Local}},
      {"ATOMG", {Atomic, Memory, 1, Global}}, {"ATOMS", {Atomic, Memory, 0, Shared}},
      {"REDG", {Reduction, Memory, 0, Global}}, {"RED", {Reduction, Memory, 0, Global}},
      {"CCTL", {Prefetch, Memory, 0, Global}},
      {"SHFL", {Shfl, Memory, 1}}, {"REDUX", {Redux, Other}}, {"MATCH", {Match, Other, 1}},
      {"LDC", {Ldc, Other}}, {"S2R", {S2r, Other}}, {"S2UR", {S2r, Other}}, {"R2UR", {Mov, Other}},
      {"BRA", {Bra, Branch}}, {"BSSY", {Bssy, Branch}}, {"BSYNC", {Bsync, Branch}},
      {"BREAK", {Break, Branch}}, {"WARPSYNC", {Warpsync, Branch}}, {"EXIT", {Exit, Branch}},
      // The caller has put the return address in a register, so a call is only a jump.
      {"CALL", {Bra, Branch}}, {"RET", {Ret, Branch}},
      {"NOP", {Nop, Other}}, {"YIELD", {Nop, Other}}, {"ENDCOLLECTIVE", {Nop, Other}},
      {"MEMBAR", {Nop, Other}}, {"ERRBAR", {Nop, Other}}, {"CGAERRBAR", {Nop, Other}}};
  // clang-format on
  const bool is_uniform = name.starts_with('U');
  const auto found = known.find(name.substr(is_uniform ? 1 : 0));
  if (found == known.end()) return {Unknown, Other};
  OpcodeInfo info = found->second;
  if (is_uniform) info.pipe = Uniform;
  return info;
}

/// False for one that is not known.
bool add_modifier(Instruction& instruction, std::string_view name) {
  using enum Modifier;
  // clang-format off
  static const std::map<std::string_view, Modifier> known{
      {"X", X}, {"HI", Hi}, {"U32", U32}, {"S32", S32}, {"U64", U64}, {"S64", S64}, {"WIDE", Wide},
      {"SX32", Sx32}, {"EX", Ex}, {"L", Left}, {"W", Wrap}, {"SH", ShiftAmount}, {"RELU", Relu},
      {"16x2", Pairs}, {"S16x2", Pairs}, {"4A", FourBytes},
      {"LT", Lt}, {"LE", Le}, {"GT", Gt}, {"GE", Ge}, {"EQ", Eq}, {"NE", Ne},
      {"AND", And}, {"OR", Or}, {"XOR", Xor}, {"PAND", PredicateAnd}, {"SUM", Sum}, {"MAX", Max},
      {"MIN", Min}, {"ADD", Add}, {"CAS", Cas}, {"EXCH", Exch},
      {"UP", Up}, {"DOWN", Down}, {"BFLY", Butterfly}, {"DIV", Div}, {"CONV", Conv}, {"ALL", All},
      {"COLLECTIVE", Collective}, {"STRONG", Strong}, {"PF2", SecondLevel}, {"S8", S8},
      {"S16", S16}, {"EXCLUSIVE", Collective}, {"SAT", Saturate},
      // Defaults, hints to the caches, and other names for a multiplication.
      {"U8", Ignored}, {"U16", Ignored}, {"64", Ignored}, {"128", Ignored}, {"E", Ignored},
      {"LUT", Ignored}, {"R", Ignored}, {"LO", Ignored}, {"2A", Ignored}, {"ANY", Ignored},
      {"IDX", Ignored}, {"PF1", Ignored}, {"GPU", Ignored}, {"SYS", Ignored}, {"SM", Ignored},
      {"CTA", Ignored}, {"SC", Ignored}, {"CONSTANT", Ignored}, {"EF", Ignored}, {"EL", Ignored},
      {"LU", Ignored}, {"NA", Ignored}, {"MOV", Ignored}, {"IADD", Ignored}, {"SHL", Ignored},
      {"REL", Ignored}, {"NOINC", Ignored}, {"NODEC", Ignored}};
  // clang-format on
  static const std::map<std::string_view, int> sizes{{"U8", 1},  {"S8", 1}, {"U16", 2},
                                                     {"S16", 2}, {"64", 8}, {"128", 16}};
  if (const auto size = sizes.find(name); size != sizes.end()) instruction.bytes = size->second;
  const auto found = known.find(name);
  if (found != known.end()) instruction.modifiers |= Instruction::flag(found->second);
  return found != known.end();
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream{std::string(text)};
  for (std::string part; std::getline(stream, part, separator);) {
    if (!part.empty()) parts.push_back(part);
  }
  return parts;
}

bool is_number(std::string_view text) { return text.starts_with("0x") || text.starts_with("-0x"); }

Operand parse_operand(std::string text);

/// `[R2.64+0x10]`, `[R4+UR5]` or `c[0x4][R2+0x8]`.
void parse_address(Operand& operand) {
  const std::string& text = operand.text;
  operand.kind = text[0] == 'c' ? Operand::Kind::Constant : Operand::Kind::Address;
  if (text[0] == 'c') operand.bank = std::stoi(text.substr(2), nullptr, 16);
  const std::size_t first = text.rfind('[') + 1;
  for (const std::string& term : split(text.substr(first, text.size() - first - 1), '+')) {
    const Operand part = parse_operand(term);
    if (part.kind == Operand::Kind::Number) {
      operand.number = part.number;
    } else {
      (part.index >= kFirstUniform ? operand.uniform : operand.index) = part.index;
    }
    operand.is_wide |= term.ends_with(".64");
    if (const std::size_t scale = term.find(".X"); scale != std::string::npos) {
      operand.scale = std::stoi(term.substr(scale + 2));
    }
  }
}

/// A register, a predicate or a barrier. Any other word keeps only its text.
void parse_name(Operand& operand) {
  const bool is_uniform = operand.text[0] == 'U';
  const std::string name = operand.text.substr(is_uniform ? 1 : 0);
  if (name.starts_with("RZ")) {
    operand.kind = Operand::Kind::Register;
    operand.index = is_uniform ? kUniformZero : kZeroRegister;
  } else if (name[0] == 'R') {
    operand.kind = Operand::Kind::Register;
    operand.index = std::stoi(name.substr(1)) + (is_uniform ? kFirstUniform : 0);
    if (const std::size_t byte = name.find(".B"); byte != std::string::npos) {
      operand.number = name[byte + 2] - '0';
    }
  } else if (name[0] == 'P' && name != "PR") {
    operand.kind = Operand::Kind::Predicate;
    operand.index = name[1] == 'T' ? kTrue : name[1] - '0';
    if (is_uniform) operand.index += kFirstUniformPredicate;
  } else if (name[0] == 'B') {
    operand.index = std::stoi(name.substr(1));
  }
}

Operand parse_operand(std::string text) {
  constexpr std::string_view kReuse = ".reuse";
  if (const std::size_t at = text.find(kReuse); at != std::string::npos) {
    text.erase(at, kReuse.size());
  }
  if (text.starts_with("desc[")) text.erase(0, text.find(']') + 1);
  Operand operand;
  operand.minus = text[0] == '-' && !is_number(text);
  operand.inverted = text[0] == '~' || text[0] == '!';
  operand.text = text.substr(operand.minus || operand.inverted ? 1 : 0);
  if (is_number(text)) {
    operand.kind = Operand::Kind::Number;
    operand.number = std::stoll(text, nullptr, 16);
  } else if (text.back() == ']') {
    parse_address(operand);
  } else {
    parse_name(operand);
  }
  return operand;
}

/// The bits of a finite number in half precision.
unsigned half_bits(const std::string& text) {
  const double number = std::stod(text);
  const int exponent = std::max(std::ilogb(number), -14);
  return (std::signbit(number) ? 0x8000U : 0U) + 1024U * (exponent + 14) +
         static_cast<unsigned>(std::ldexp(std::abs(number), 10 - exponent));
}

/// nvcc may load a constant as two halves that are added to zero. This turns that into a move.
void rewrite_half_constant(std::vector<std::string>& words) {
  const auto opcode = std::ranges::find(words, "HFMA2.MMA");
  const auto is_finite = [](const std::string& word) {
    return word.find('N') == std::string::npos;
  };
  if (words.end() - opcode != 6 || opcode[2] != "-RZ," || opcode[3] != "RZ," ||
      !is_finite(opcode[4]) || !is_finite(opcode[5]))
    return;
  std::ostringstream constant;
  constant << "0x" << std::hex << (half_bits(opcode[4]) << 16 | half_bits(opcode[5]));
  opcode[0] = "MOV";
  opcode[2] = constant.str();
  words.erase(opcode + 3, words.end());
}

}  // namespace

Instruction parse_instruction(std::string_view text) {
  std::vector<std::string> words = split(text, ' ');
  rewrite_half_constant(words);
  Instruction instruction;
  instruction.text = text;
  const bool has_guard = text.starts_with('@');
  instruction.guard = parse_operand(has_guard ? words[0].substr(1) : "PT");
  auto word = words.begin() + (has_guard ? 1 : 0);

  const std::vector<std::string> parts = split(*word, '.');
  const OpcodeInfo info = look_up_opcode(parts[0]);
  instruction.opcode = info.opcode;
  instruction.pipe = info.pipe;
  instruction.space = info.space;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    if (!add_modifier(instruction, parts[i])) instruction.opcode = Opcode::Unknown;
  }
  // Only one saturating instruction is known, and only in this form.
  if ((info.opcode == Opcode::I2ip || instruction.has(Modifier::Saturate)) &&
      *word != "I2IP.U8.S32.SAT") {
    instruction.opcode = Opcode::Unknown;
  }
  if (instruction.opcode == Opcode::Unknown) return instruction;
  if (info.opcode == Opcode::Idp) {
    if (parts.end()[-2][0] == 'S')
      instruction.modifiers |= Instruction::flag(Modifier::FirstSigned);
    if (parts.back()[0] == 'S') instruction.modifiers |= Instruction::flag(Modifier::SecondSigned);
  }

  while (++word != words.end()) {
    if (word->back() == ',') word->pop_back();
    const Operand operand = parse_operand(*word);
    // Predicates that come before the first source are results.
    const bool is_result = operand.kind == Operand::Kind::Predicate &&
                           instruction.operands.size() <= 1 &&
                           instruction.results.size() < info.results;
    (is_result ? instruction.results : instruction.operands).push_back(operand);
  }
  return instruction;
}

Scheduling decode_scheduling(std::uint64_t high_word) {
  const auto bits = static_cast<unsigned>(high_word >> 41);
  return {.stall = std::max<int>(bits & 15, 1),
          .write_board = static_cast<int>(bits >> 5 & 7),
          .read_board = static_cast<int>(bits >> 8 & 7),
          .wait_boards = bits >> 11 & 63};
}

}  // namespace warpmate::kernel_model
