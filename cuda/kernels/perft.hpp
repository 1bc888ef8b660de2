// The kernels of a breadth-first perft. Each thread has one node of one level of the tree.
#pragma once

#include <cstdint>

#include "perft/table.hpp"
#include "runtime/api.hpp"

namespace warpmate::gpu {

/// The open nodes of one warp. A level is cut only between tiles.
inline constexpr std::uint32_t kTileNodes = 32;

/// All pointers are to device memory, with an element for each node.
struct Level {
  Position* positions;
  Count* counts;
  std::uint32_t* twins;        // the node that is counted in its place, or itself
  std::uint32_t* open;         // the nodes that must be counted; null for all
  std::uint32_t* first_child;  // in the level below
  std::uint32_t* tiles;        // the number of each tile's children, then the first of them
  std::uint32_t size;
  std::uint32_t open_size;
  int depth;
};

/// A run of a level's open nodes that starts with a tile.
struct OpenRange {
  std::uint32_t begin;
  std::uint32_t end;
};

/// Fills `twins` and `open`, and takes from `table` what it knows. `slots` and `open_size` must be
/// zero, and there must be more slots than nodes.
void launch_merge(const Level& level, std::uint32_t* slots, std::uint32_t slot_count,
                  SubtreeTable table, std::uint32_t* open_size, StreamHandle stream);
/// Gives each node its twin's count.
void launch_copy_twins(const Level& level, StreamHandle stream);

/// The counts at depth 1, and their sums by tile.
void launch_count_moves(const Level& level, StreamHandle stream);
/// The counts at depth 2.
void launch_two_plies(const Level& level, StreamHandle stream);

/// Writes the children to `below`. It needs the counts at depth 1.
void launch_expand(const Level& level, OpenRange range, const Level& below, StreamHandle stream);
/// Replaces the counts at depth 1 by the sums over the children, and stores those in `table`.
void launch_gather(const Level& level, OpenRange range, const Level& below, SubtreeTable table,
                   StreamHandle stream);

WM_HD std::uint32_t tiles_of(std::uint32_t nodes) { return (nodes + kTileNodes - 1) / kTileNodes; }

WM_HD std::uint32_t open_node(const Level& level, std::uint32_t number) {
  return level.open != nullptr ? level.open[number] : number;
}

}  // namespace warpmate::gpu
