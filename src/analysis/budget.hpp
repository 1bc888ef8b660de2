#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/request.hpp"

namespace warpmate {

/// The nearest number of nodes that a request may ask for.
inline std::uint32_t as_budget(std::uint64_t nodes) {
  return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(nodes, 1, kMaxNodes));
}

}  // namespace warpmate
