#include "perft/work.hpp"

#include <cmath>
#include <functional>
#include <map>
#include <unordered_map>

#include "perft/counter.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

/// The deepest pieces are split until they are this many, or this shallow.
constexpr std::size_t kEnoughPieces = 4096;
constexpr int kShallow = 3;

void split(std::span<const PerftPiece> pieces, bool merges, std::vector<PerftPiece>& children) {
  std::unordered_map<Key, std::size_t> places;
  for (const PerftPiece& piece : pieces) {
    for (const Move move : MoveList(piece.position)) {
      PerftPiece child{piece.position.after(move), piece.paths, piece.task, piece.depth - 1};
      child.position.set_counters(0, 1);
      if (merges) {
        const auto [place, is_new] =
            places.try_emplace(child.position.key() + child.task, children.size());
        if (PerftPiece* twin = is_new ? nullptr : &children[place->second];
            twin != nullptr && twin->task == child.task && twin->position.repeats(child.position)) {
          twin->paths = add_counts(twin->paths, child.paths);
          continue;
        }
      }
      children.push_back(child);
    }
  }
}

}  // namespace

PerftWork cut_into_pieces(std::span<const PerftTask> tasks, std::size_t width, bool merges) {
  std::map<int, std::vector<PerftPiece>, std::greater<>> by_depth;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    by_depth[tasks[i].depth].push_back({tasks[i].position, 1, i, tasks[i].depth});
  }
  for (auto deepest = by_depth.begin(); deepest != by_depth.end();
       deepest = by_depth.erase(deepest)) {
    const auto& [depth, pieces] = *deepest;
    if (depth <= kShallow || pieces.size() >= kEnoughPieces) break;
    split(pieces, merges, by_depth[depth - 1]);
  }
  PerftWork work{width, std::vector<Count>(width * tasks.size()), {}};
  for (const auto& [depth, pieces] : by_depth) {
    work.pieces.insert(work.pieces.end(), pieces.begin(), pieces.end());
  }
  return work;
}

double estimate_nodes(const PerftPiece& piece) {
  static const LeafCode leaves = supported_leaf_code().front();
  // In check there are few moves, and more will follow.
  const double two_plies = leaves.count_two_plies(piece.position) + 1;
  return two_plies * std::pow(std::max(two_plies, 100.0), (piece.depth - 2) / 2.0);
}

}  // namespace warpmate
