#pragma once

#include <optional>

namespace warpmate {

/// In seconds.
struct MoveTimes {
  std::optional<double> before, after;  // on the mover's clock
  std::optional<double> spent;          // with the increment allowed for
};

}  // namespace warpmate
