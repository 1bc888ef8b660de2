// The suite is linked once for each way of running a GPU: the real one, and the emulator's
// flavours.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "backend/backend.hpp"
#include "perft/counter.hpp"

namespace warpmate::testing {

struct Candidate {
  std::string name;
  /// Gives null, and the reason, where this machine cannot run it.
  std::function<std::unique_ptr<Backend>(std::string& reason)> open;
  /// How much it is given to do.
  std::size_t games;
  std::uint32_t nodes;
};

inline void PrintTo(const Candidate& candidate, std::ostream* out) { *out << candidate.name; }

std::vector<Candidate> candidates();

struct PerftCandidate {
  std::string name;
  /// Gives null, and the reason, where this machine cannot run it.
  std::function<std::unique_ptr<PerftCounter>(std::size_t hash_bytes, std::string& reason)> open;
  /// How much it is given to do.
  std::size_t games;
  int depth;
};

inline void PrintTo(const PerftCandidate& candidate, std::ostream* out) { *out << candidate.name; }

std::vector<PerftCandidate> perft_candidates();

}  // namespace warpmate::testing
