#include "single_search.hpp"

#include "warpmate/chess/endings.hpp"

namespace warpmate {

std::size_t add_single_search(Batch& batch, const ScoredGame& scored, const SingleSearch& search) {
  // Only the moves since the last capture or pawn move can bear on a repetition.
  const std::size_t first =
      search.ply -
      std::min<std::size_t>(search.ply,
                            lesser(scored[search.ply].position.halfmove_clock(), +kFiftyMovePlies));
  std::vector<Key> keys;
  std::vector<Move> moves;
  for (std::size_t ply = first; ply < search.ply; ++ply) {
    keys.push_back(scored[ply].position.key());
    moves.push_back(scored[ply].played);
  }
  Position position = scored[search.ply].position;
  for (const Move move : search.detour) {
    keys.push_back(position.key());
    moves.push_back(move);
    position = position.after(move);
  }
  const SearchRequest request{.position = position,
                              .nodes = search.nodes,
                              .history_begin = batch.add_history(keys),
                              .history_count = static_cast<std::uint32_t>(keys.size()),
                              .root_moves = search.root_moves,
                              .root_move = search.root_move};
  batch.add_game(scored[first].position, moves);
  batch.add_unit({&request, 1});
  return batch.requests().size() - 1;
}

}  // namespace warpmate
