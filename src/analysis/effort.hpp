// What `--effort` and `--nodes` choose.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "analysis/analyse.hpp"

namespace warpmate {

struct Effort {
  std::string_view name;  // empty for a plain budget
  std::uint32_t nodes;
  bool uses_large_network;
  bool confirms_marks;
  /// Another engine's budget for each position. It gets twice this to verify a move.
  std::uint32_t engine_nodes;
  bool trusts_short_lines = false;

  static constexpr Effort of_nodes(std::uint32_t nodes) { return {"", nodes, true, true, nodes}; }

  [[nodiscard]] constexpr AnalysisSettings applied_to(AnalysisSettings settings) const {
    settings.nodes = nodes;
    settings.confirms_marks = confirms_marks;
    settings.trusts_short_lines = trusts_short_lines;
    return settings;
  }
};

inline constexpr Effort kFast{"fast", kFastNodes, false, false, 2'400};
inline constexpr Effort kBulk{"bulk", kBulkNodes, true, false, 10'000, true};
inline constexpr Effort kStandard{"standard", kStandardNodes, true, true, 28'000};
inline constexpr Effort kDeep{"deep", kDeepNodes, true, true, 85'000};
inline constexpr std::array kEfforts{kFast, kBulk, kStandard, kDeep};

/// In the library, an effort's budget stands for all of that effort.
constexpr Effort effort_with(std::uint32_t nodes) {
  const auto* const effort = std::ranges::find(kEfforts, nodes, &Effort::nodes);
  return effort != kEfforts.end() ? *effort : Effort::of_nodes(nodes);
}

/// Throws std::invalid_argument if there is none.
Effort effort_named(std::string_view name);

}  // namespace warpmate
