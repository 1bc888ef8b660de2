#include "warpmate/perft/cross_check.hpp"

#include "perft/count_text.hpp"
#include "warpmate/engine/perft.hpp"
#include "warpmate/notation/fen.hpp"

namespace warpmate {

std::vector<std::string> cross_check(PerftCounter& tested, std::span<const Position> positions,
                                     int most_depth, const std::stop_token& stop) {
  std::vector<std::string> differences;
  for (int depth = 0; depth <= most_depth; ++depth) {
    const std::vector<Count> first = tested.count(positions, depth, stop);
    const std::vector<Count> second = tested.count(positions, depth, stop);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const Count expected = perft(positions[i], depth, stop);
      if (first[i] == expected && second[i] == expected) continue;
      differences.push_back(to_fen(positions[i]) + " at depth " + std::to_string(depth) + ": " +
                            digits_of(first[i]) + ", then " + digits_of(second[i]) + ", not " +
                            digits_of(expected));
    }
  }
  return differences;
}

}  // namespace warpmate
