// The search and the evaluation, compiled once for each kind of vector unit.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/networks.hpp"
#include "engine/request.hpp"

namespace warpmate {

struct BatchView;
struct Workspace;

/// A queue for `work` that holds one unit.
struct SingleUnitQueue {
  const WorkUnit* unit;
  std::uint32_t requests_finished = 0;

  const WorkUnit* take() {
    const WorkUnit* taken = unit;
    unit = nullptr;
    return taken;
  }
  void request_finished() { ++requests_finished; }
};

using LargeCode = int (*)(const large::Network&, large::SumsCache&, const Position&);

struct InstructionSet {
  std::string_view name;
  /// See `work` in engine/worker.hpp.
  bool (*work)(const Networks&, LargeCode, const BatchView&, SingleUnitQueue&, const Workspace&,
               std::uint32_t allowance);
  /// Static scores by the small network.
  void (*evaluate)(const Network&, std::span<const Position>, Score* scores);
  LargeCode large_code;
};

/// Those that this processor has, the fastest first.
std::vector<InstructionSet> supported_instruction_sets();

}  // namespace warpmate
