#include "engine/perft.hpp"

#include "warpmate/base/cancelled.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {

// NOLINTNEXTLINE(misc-no-recursion): no deeper than `depth`.
std::uint64_t perft(const Position& position, int depth, const std::stop_token& stop) {
  if (depth == 0) return 1;
  const MoveList moves(position);
  if (depth == 1) return moves.size();
  throw_if_stopped(stop);
  std::uint64_t total = 0;
  for (const Move move : moves) total += perft(position.after(move), depth - 1, stop);
  return total;
}

}  // namespace warpmate
