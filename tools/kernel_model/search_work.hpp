// Measures the search kernel on the work that annotating real games asks for.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/effort.hpp"
#include "engine/networks.hpp"
#include "kernel_model/measurement.hpp"

namespace warpmate::kernel_model {

/// A unit of work, with the keys that its requests' histories are ranges of.
struct SearchUnit {
  std::vector<SearchRequest> requests;
  std::vector<Key> history;
  std::vector<Hint> hints{};
};

struct GameSample {
  int games = 40;
  int every = 1;  // of the file's games
  Effort effort = kStandard;
  int seed = 1;
};

/// Annotates the games on the CPU, and draws `count` of the units that it searched. The chance of
/// each is in proportion to its nodes, as a busy card meets them.
std::vector<SearchUnit> draw_units(const std::string& path, const GameSample& sample, int count);

// Drawing takes longer than measuring, so units can be kept from one build to the next.
void save_units(std::span<const SearchUnit> units, const std::string& path);
std::vector<SearchUnit> load_units(const std::string& path);

/// For `CardSettings::row_ranks`, from the first `nodes` of each unit.
std::vector<int> rank_rows(std::span<const SearchUnit> units, std::uint32_t nodes);

/// One for each resident warp.
int units_to_fill(const CardSettings& settings);

/// Runs the first `nodes` of each unit through the real GPU back end, and on the CPU.
Measurement measure_search(std::span<const SearchUnit> units, std::uint32_t nodes,
                           const Networks& networks, const CardSettings& settings);

}  // namespace warpmate::kernel_model
