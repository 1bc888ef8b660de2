// The last two plies, where nearly all of a perft's time goes. Each lane lists one node's moves in
// shared memory. Then the lanes share the whole list evenly, and count the replies.
#include "kernels/perft.hpp"
#include "kernels/warp.cuh"
#include "warpmate/perft/two_plies.hpp"

namespace warpmate::gpu {
namespace {

struct Tile {
  /// Enough for most tiles, and for any one node.
  static constexpr int kRoom = 1280;
  static_assert(kRoom > kMaxMoves);

  Array<TurnedBoard, Warp::kWidth> boards;
  Array<int, Warp::kWidth> idle_moves;
  Array<int, Warp::kWidth> totals;
  int size;
  /// Each edit has its node's lane above it, and above that whether it is the pass.
  Array<std::uint32_t, kRoom> edits;
};

constexpr int kLaneShift = BoardEdit::kBits;
constexpr std::uint32_t kIsPass = 1U << 31;

__device__ void list_edits(const Position position, Tile& tile) {
  const std::uint32_t label = Warp::lane() << kLaneShift;
  const TwoPlies plies(position);

  const auto reserve = [&](int count) {
    const int first = atomicAdd(&tile.size, count);
    return first + count <= Tile::kRoom ? &tile.edits[first] : nullptr;
  };
  const TwoPlies::Rest rest = plies.list_edits(reserve, label);
  if (std::uint32_t* place = reserve(1)) *place = plies.pass() | label | kIsPass;
  tile.boards[Warp::lane()] = plies.board();
  tile.idle_moves[Warp::lane()] = rest.idle_moves;
  tile.totals[Warp::lane()] = rest.en_passant_replies;
}

__device__ void count_replies(Tile& tile, int size) {
  spread(Warp{}, size, [&](int i) {
    const std::uint32_t edit = tile.edits[i];
    const int owner = static_cast<int>(edit >> kLaneShift) % Warp::kWidth;
    const int replies = static_cast<int>(ReplyCounter<OneLane>(tile.boards[owner], edit).count());
    atomicAdd(&tile.totals[owner],
              (edit & kIsPass) != 0 ? replies * tile.idle_moves[owner] : replies);
  });
}

__global__ void __launch_bounds__(Warp::kWidth, 16) two_plies_kernel(const Level level) {
  Tile& tile = *shared_memory<Tile>();
  const std::uint32_t number = blockIdx.x * kTileNodes + Warp::lane();
  const bool has_node = number < level.open_size;
  // Where the moves are too many, fewer lanes list theirs at a time.
  for (int first = 0, lanes = Warp::kWidth; first < Warp::kWidth;) {
    publish(Warp{}, tile.size, 0);
    if (has_node && Warp::lane() >= first && Warp::lane() < first + lanes) {
      list_edits(level.positions[open_node(level, number)], tile);
    }
    Warp::sync();
    if (const int size = tile.size; size <= Tile::kRoom) {
      count_replies(tile, size);
      first += lanes;
    } else {
      lanes /= 2;
    }
  }
  Warp::sync();
  if (has_node) level.counts[open_node(level, number)] = tile.totals[Warp::lane()];
}

}  // namespace

void launch_two_plies(const Level& level, StreamHandle stream) {
  launch(two_plies_kernel, {tiles_of(level.open_size), Warp::kWidth, sizeof(Tile)}, stream, level);
}

}  // namespace warpmate::gpu
