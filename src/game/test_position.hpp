// What a position of a test suite asks for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "warpmate/engine/eval.hpp"

namespace warpmate {

struct TestPosition {
  std::vector<Move> best, avoided;  // by `bm` and `am`
  /// By `bm #3` or `dm 3`, in moves; negative if the side to move is mated.
  std::optional<int> mate;

  /// Nothing if it asks for nothing. A mate, which may be shorter, counts only where no move is
  /// named. `played` is the null move where the search has none.
  [[nodiscard]] std::optional<bool> is_solved_by(Move played, Eval eval, Color mover) const;
};

}  // namespace warpmate
