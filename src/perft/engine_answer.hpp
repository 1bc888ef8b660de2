// Reads an engine's answer to `go perft`, which UCI does not define.
#pragma once

#include <map>
#include <string>

#include "warpmate/perft/count.hpp"

namespace warpmate {

struct PerftAnswer {
  /// The count after each first move. A move that is listed twice is here twice.
  using Divide = std::multimap<std::string, Count>;

  int depth;
  int legal_moves;
  Divide divide{};
  Count total = 0;
  bool has_searched = false;  // in place of counting

  /// True once the answer has ended. Throws std::invalid_argument with what the engine did wrong.
  bool read_line(const std::string& line);
};

}  // namespace warpmate
