#include "game/test_position.hpp"

#include <algorithm>

namespace warpmate {

std::optional<bool> TestPosition::is_solved_by(Move played, Eval eval, Color mover) const {
  if (!best.empty() || !avoided.empty()) {
    return !played.is_null() && (best.empty() || std::ranges::count(best, played) > 0) &&
           std::ranges::count(avoided, played) == 0;
  }
  if (!mate) return std::nullopt;
  const int found = mover == Color::White ? eval.value : -eval.value;
  return eval.is_mate() && (*mate > 0 ? found > 0 && found <= *mate : found < 0 && found >= *mate);
}

}  // namespace warpmate
