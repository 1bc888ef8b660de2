// A team is the set of lanes that run one search in lockstep: a warp on the GPU, one thread on the
// CPU. Every lane holds the same scalars and takes the same branches; only loops over men, moves
// and memory are divided between them.
#pragma once

#include <concepts>
#include <cstdint>

#include "warpmate/base/intrinsics.hpp"

namespace warpmate {

/// Lanes must call every member but `lane` together. Only `sync` orders memory between them.
template <typename T>
concept Team = requires(const T team, int number, std::uint32_t word, std::uint64_t bits) {
  { T::kWidth } -> std::convertible_to<int>;
  { team.lane() } -> std::same_as<int>;
  { team.sync() };
  { team.sum(number) } -> std::same_as<int>;
  { team.sum_below(number) } -> std::same_as<int>;  // over the lanes before this one
  { team.max(word) } -> std::same_as<std::uint32_t>;
  { team.unite(bits) } -> std::same_as<std::uint64_t>;
};

/// The team of one.
struct Solo {
  static constexpr int kWidth = 1;

  WM_HD static constexpr int lane() { return 0; }
  WM_HD static constexpr void sync() {}
  WM_HD static constexpr int sum(int number) { return number; }
  WM_HD static constexpr int sum_below(int /*number*/) { return 0; }
  WM_HD static constexpr std::uint32_t max(std::uint32_t word) { return word; }
  WM_HD static constexpr std::uint64_t unite(std::uint64_t bits) { return bits; }
};

/// Stores a value that all lanes hold, after their earlier reads and before their later ones.
template <Team T, typename Value>
WM_HD void publish(const T& team, Value& place, const Value& value) {
  team.sync();
  if (stores_for_all(team.lane())) place = value;
  team.sync();
}

/// Calls `visit(i)` for each i below `count`, each on one lane.
template <Team T, typename Visit>
WM_HD void spread(const T& team, int count, Visit visit) {
  // All lanes take the same turns. Otherwise nvcc cannot prove that they stay together, and guards
  // every branch of the search against their parting.
  WM_ROLLED for (int first = 0; first < count; first += T::kWidth) {
    if (const int i = first + team.lane(); i < count) visit(i);
  }
}

}  // namespace warpmate
