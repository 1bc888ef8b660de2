#include "probing.hpp"

#include "warpmate/chess/endings.hpp"

namespace warpmate {

std::size_t add_probing(Batch& batch, const Findings& findings, const Probing& probing) {
  // Only the moves since the last capture or pawn move can bear on a repetition.
  const std::size_t first =
      probing.ply -
      std::min<std::size_t>(
          probing.ply, lesser(findings[probing.ply].position.halfmove_clock(), +kFiftyMovePlies));
  std::vector<Key> keys;
  std::vector<Move> moves;
  for (std::size_t ply = first; ply < probing.ply; ++ply) {
    keys.push_back(findings[ply].position.key());
    moves.push_back(findings[ply].played);
  }
  Position position = findings[probing.ply].position;
  for (const Move move : probing.detour) {
    keys.push_back(position.key());
    moves.push_back(move);
    position = position.after(move);
  }
  const SearchJob job{.position = position,
                      .nodes = probing.nodes,
                      .history_begin = batch.add_history(keys),
                      .history_count = static_cast<std::uint32_t>(keys.size()),
                      .root_moves = probing.root_moves,
                      .root_move = probing.root_move};
  batch.add_game(findings[first].position, moves);
  batch.add_unit({&job, 1});
  return batch.jobs().size() - 1;
}

}  // namespace warpmate
