// The budgets that select an effort. Part of the supported surface.
#pragma once

#include <cstdint>

namespace warpmate {

/// The efforts' node budgets for a position. Each search gets more or less, as its verdict needs.
inline constexpr std::uint32_t kFastNodes = 2'400;
inline constexpr std::uint32_t kBulkNodes = 7'500;
inline constexpr std::uint32_t kStandardNodes = 60'000;
inline constexpr std::uint32_t kDeepNodes = 215'000;

}  // namespace warpmate
