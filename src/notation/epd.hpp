// The parts of a line of FEN or EPD. Every view points into the line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warpmate {

struct EpdOperation {
  std::string_view opcode;
  std::string_view operands;
  bool has_semicolon;
};

struct EpdLine {
  /// With its counters, which `hmvc` and `fmvn` may have given.
  std::string fen;
  std::vector<EpdOperation> operations;
};

/// Also takes the start of UCI's command: `position fen ...` and `position startpos`.
EpdLine split_epd(std::string_view line);

/// Whether a line or an operation starts with `#` or `//`.
bool is_remark(std::string_view text);

}  // namespace warpmate
