#include "kernels/perft.hpp"
#include "kernels/warp.cuh"
#include "warpmate/chess/movegen.hpp"

namespace warpmate::gpu {
namespace {

static_assert(kTileNodes == Warp::kWidth);

/// For the kernels that only move memory.
constexpr unsigned kWideBlock = 256;

__device__ std::uint32_t thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

LaunchShape one_thread_each(std::uint32_t nodes, unsigned block) {
  return {.blocks = (nodes + block - 1) / block, .threads = block};
}

/// Whole positions are compared, so merging cannot make a count wrong.
__global__ void merge_kernel(const Level level, std::uint32_t* slots, std::uint32_t slot_count,
                             const SubtreeTable table, std::uint32_t* open_size) {
  const std::uint32_t node = thread_number();
  if (node >= level.size) return;
  const Position position = level.positions[node];
  auto slot = static_cast<std::uint32_t>((position.key() >> 32) * slot_count >> 32);
  while (const std::uint32_t taken = atomicCAS(&slots[slot], 0U, node + 1)) {
    if (level.positions[taken - 1].repeats(position)) {
      level.twins[node] = taken - 1;
      return;
    }
    slot = slot + 1 == slot_count ? 0 : slot + 1;
  }
  level.twins[node] = node;
  if (Count known = 0; table.exists() && table.find({position, level.depth}, known)) {
    level.counts[node] = known;
  } else {
    level.open[atomicAdd(open_size, 1U)] = node;
  }
}

__global__ void copy_twins_kernel(const Level level) {
  const std::uint32_t node = thread_number();
  if (node < level.size && level.twins[node] != node) {
    level.counts[node] = level.counts[level.twins[node]];
  }
}

__global__ void count_moves_kernel(const Level level) {
  int moves = 0;
  if (thread_number() < level.open_size) {
    const std::uint32_t node = open_node(level, thread_number());
    const Position position = level.positions[node];
    moves = MoveGenerator(Solo{}, position, MoveKinds::All).generate([](int, Move) {});
    level.counts[node] = moves;
  }
  const int total = Warp::sum(moves);
  if (Warp::lane() == 0) level.tiles[blockIdx.x] = total;
}

/// Each lane lists one node's moves. Then all lanes share the making of them, so that the children
/// are written side by side. Until they are merged, their `twins` are free to hold the list.
__global__ void expand_kernel(const Level level, const OpenRange range, const Level below) {
  constexpr int kLaneShift = 16;
  const std::uint32_t first_number = range.begin + blockIdx.x * kTileNodes;
  const bool has_node = first_number + Warp::lane() < range.end;
  const std::uint32_t node = has_node ? open_node(level, first_number + Warp::lane()) : 0;
  const int moves = has_node ? static_cast<int>(level.counts[node]) : 0;
  const std::uint32_t first_of_tile = level.tiles[first_number / kTileNodes];
  const std::uint32_t first = first_of_tile + Warp::sum_below(moves);
  if (has_node) {
    level.first_child[node] = first;
    const Position position = level.positions[node];
    MoveGenerator(Solo{}, position, MoveKinds::All).generate([&](int index, Move move) {
      below.twins[first + index] = move.bits() | Warp::lane() << kLaneShift;
    });
  }
  Warp::sync();
  spread(Warp{}, Warp::sum(moves), [&](int index) {
    const std::uint32_t word = below.twins[first_of_tile + index];
    const Position parent = level.positions[open_node(level, first_number + (word >> kLaneShift))];
    below.positions[first_of_tile + index] = parent.after(Move::from_bits(word));
  });
}

__global__ void gather_kernel(const Level level, const OpenRange range, const Level below,
                              const SubtreeTable table) {
  if (range.begin + thread_number() >= range.end) return;
  const std::uint32_t node = open_node(level, range.begin + thread_number());
  const Count* const children = below.counts + level.first_child[node];
  const int moves = static_cast<int>(level.counts[node]);
  Count total = 0;
  for (int i = 0; i < moves; ++i) total = add_counts(total, children[i]);
  level.counts[node] = total;
  if (table.exists()) table.store({level.positions[node], level.depth}, total);
}

}  // namespace

void launch_merge(const Level& level, std::uint32_t* slots, std::uint32_t slot_count,
                  SubtreeTable table, std::uint32_t* open_size, StreamHandle stream) {
  launch(merge_kernel, one_thread_each(level.size, kWideBlock), stream, level, slots, slot_count,
         table, open_size);
}

void launch_copy_twins(const Level& level, StreamHandle stream) {
  launch(copy_twins_kernel, one_thread_each(level.size, kWideBlock), stream, level);
}

void launch_count_moves(const Level& level, StreamHandle stream) {
  launch(count_moves_kernel, one_thread_each(level.open_size, kTileNodes), stream, level);
}

void launch_expand(const Level& level, OpenRange range, const Level& below, StreamHandle stream) {
  launch(expand_kernel, one_thread_each(range.end - range.begin, kTileNodes), stream, level, range,
         below);
}

void launch_gather(const Level& level, OpenRange range, const Level& below, SubtreeTable table,
                   StreamHandle stream) {
  launch(gather_kernel, one_thread_each(range.end - range.begin, kWideBlock), stream, level, range,
         below, table);
}

}  // namespace warpmate::gpu
