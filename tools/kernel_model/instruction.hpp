// One machine instruction of sm_86 or sm_90, as nvdisasm prints it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warpmate::kernel_model {

enum class Opcode : std::uint8_t {
  // clang-format off
  Unknown, Nop, Mov, Sel, Lop3, Plop3, Iadd3, Viadd, Imad, Idp, Lea, Shf, Prmt, Isetp, Iabs, Vimnmx,
  Vimnmx3, Viaddmnmx, I2ip, Popc, Flo, Brev, Bmsk, Sgxt, R2p, P2r, Cs2r, S2r, Ldc,
  Vote, Redux, Shfl, Match,
  Load, Store, Atomic, Reduction, Prefetch,
  Bra, Ret, Bssy, Bsync, Break, Warpsync, Exit
  // clang-format on
};

/// The execution unit that takes an instruction. The multiplier is NVIDIA's FMA pipe.
enum class Pipe : std::uint8_t { Alu, Multiplier, Bits, Memory, Uniform, Branch, Other };
inline constexpr int kPipes = 7;

enum class Space : std::uint8_t { None, Global, Shared, Local };

/// The words after an opcode's dots.
enum class Modifier : std::uint8_t {
  // clang-format off
  X, Hi, U32, S32, U64, S64, Wide, Sx32, Ex, Left, Wrap, ShiftAmount, Relu, Pairs, FourBytes,
  Lt, Le, Gt, Ge, Eq, Ne, And, Or, Xor, PredicateAnd, Sum, Max, Min, Add, Cas, Exch,
  Up, Down, Butterfly, Div, Conv, All, Collective, Strong, SecondLevel, S8, S16, Saturate,
  FirstSigned, SecondSigned,  // of a dot product's factors
  Ignored
  // clang-format on
};

// Uniform registers and predicates are numbered after the others.
inline constexpr int kZeroRegister = 255, kFirstUniform = 256, kUniformZero = kFirstUniform + 63;
inline constexpr int kTrue = 7, kFirstUniformPredicate = 8, kUniformTrue = 15;

struct Operand {
  enum class Kind : std::uint8_t { Register, Predicate, Number, Constant, Address, Word };

  Kind kind = Kind::Word;
  bool minus = false;
  bool inverted = false;
  bool is_wide = false;        // an address in a pair of registers
  int scale = 1;               // of an address's base, as in R2.X8
  int index = kZeroRegister;   // of the register, predicate or barrier; an address's base
  int uniform = kUniformZero;  // a second register in an address
  int bank = 0;                // of constants
  std::int64_t number = 0;     // or an offset, or a label's instruction, or the 2 of R1.B2
  std::string text;
};

/// What the compiler tells the scheduler. A scoreboard of 7 is none.
struct Scheduling {
  int stall = 1;        // cycles to the warp's next issue
  int write_board = 7;  // counts until the result is written
  int read_board = 7;   // counts until the operands are read
  unsigned wait_boards = 0;
};

struct Instruction {
  Opcode opcode = Opcode::Unknown;
  Pipe pipe = Pipe::Other;
  Space space = Space::None;
  int bytes = 4;  // of a memory access
  std::uint64_t modifiers = 0;
  Scheduling scheduling;
  Operand guard;
  std::vector<Operand> results;  // the predicates that it writes
  std::vector<Operand> operands;
  std::string text;
  std::vector<std::string> functions;  // that it is inlined in, from the inside out
  std::vector<std::string> lines;      // of source, as `file:line`, likewise

  static constexpr std::uint64_t flag(Modifier modifier) {
    return std::uint64_t{1} << static_cast<int>(modifier);
  }
  [[nodiscard]] bool has(Modifier modifier) const { return (modifiers & flag(modifier)) != 0; }
};

/// An opcode or a modifier that is not known gives Opcode::Unknown, which is an error only if run.
Instruction parse_instruction(std::string_view text);

/// From the high word of an instruction's encoding.
Scheduling decode_scheduling(std::uint64_t high_word);

}  // namespace warpmate::kernel_model
