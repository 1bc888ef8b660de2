// Completes the collectives that lanes wait at, and faults on those that CUDA leaves undefined.
#pragma once

#include <cstdint>
#include <map>
#include <span>

#include "sanitizers.hpp"
#include "simt/lane.hpp"

namespace warpmate::simt {

struct Lane {
  unsigned block = 0;
  unsigned thread = 0;
  tsan::Identity identity = nullptr;
  const Request* request = nullptr;  // what it waits at, if anything
  std::int64_t result = 0;
  std::int64_t steps = 0;
  bool exited = false;

  [[nodiscard]] bool can_run() const { return !exited && request == nullptr; }
};

/// The meeting points of one block's lanes.
class Collectives {
 public:
  /// Frees the lanes of each collective that is complete. Faults if no live lane can then run.
  void settle(std::span<Lane> block);

 private:
  void settle_warp(std::span<Lane> warp);
  void settle_block(std::span<Lane> block);

  // ThreadSanitizer remembers all that was released to an address. Each set of lanes has its own,
  // keyed by the warp's first thread and the mask, so that one set's barrier cannot order another.
  std::map<std::pair<unsigned, unsigned>, char> warp_tokens_;
  char block_token_ = 0;
};

}  // namespace warpmate::simt
