#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "warpmate/analysis/analyse.hpp"

namespace warpmate {

/// A node budget with a name, for `--effort` and the Warpmate tag.
struct Effort {
  std::string_view name;
  std::uint32_t nodes;
};

inline constexpr std::array<Effort, 3> kEfforts{
    {{"fast", kFastNodes}, {"standard", kStandardNodes}, {"deep", kDeepNodes}}};

/// Empty for a budget without a name.
constexpr std::string_view effort_of(std::uint32_t nodes) {
  for (const Effort& effort : kEfforts) {
    if (effort.nodes == nodes) return effort.name;
  }
  return "";
}

}  // namespace warpmate
