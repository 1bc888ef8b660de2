// The last two plies, where nearly all of a perft's time goes. Each lane lists one node's moves in
// shared memory. Then the lanes share the whole list evenly, and count the replies.
#include "kernels/perft.hpp"
#include "kernels/warp.cuh"
#include "perft/two_plies.hpp"

namespace warpmate::gpu {
namespace {

struct Tile {
  /// Enough for most tiles, and for any one node.
  static constexpr int kRoom = 1280;
  static_assert(kRoom > kMaxMoves);

  /// How many edits there are near the king, and how many others, in one word for one atomic.
  struct Sizes {
    int word;

    __device__ static Sizes of(int near_king, int others) { return {near_king + (others << 16)}; }
    [[nodiscard]] __device__ int near_king() const { return word & 0xFFFF; }
    [[nodiscard]] __device__ int others() const { return word >> 16; }
    [[nodiscard]] __device__ int all() const { return near_king() + others(); }
  };

  Array<TurnedBoard, Warp::kWidth> boards;
  Array<int, Warp::kWidth> idle_moves;
  Array<int, Warp::kWidth> mobility_moves;  // the edits that are not near the king
  Array<int, Warp::kWidth> totals;
  Sizes sizes;
  /// Those near the king from the front, and the others from the back. Each has its node's lane
  /// above it, and above that whether it is the pass.
  Array<std::uint32_t, kRoom> edits;
};

constexpr int kLaneShift = BoardEdit::kBits;
constexpr std::uint32_t kIsPass = 1U << 31;

/// Returns how many of them are not near the king. If the tile has no room, they are only counted.
__device__ int add_edits(EditSet set, Tile& tile) {
  if (set.targets == 0) return 0;
  const int others = count_bits(set.targets ^ set.near_king);
  const Tile::Sizes added = Tile::Sizes::of(count_bits(set.near_king), others);
  const Tile::Sizes before{atomicAdd(&tile.sizes.word, added.word)};
  if (Tile::Sizes{before.word + added.word}.all() > Tile::kRoom) return 0;
  set.base += Warp::lane() << kLaneShift;
  std::uint32_t* front = &tile.edits[before.near_king()];
  std::uint32_t* back = tile.edits.end() - before.others();
  WM_ROLLED do {
    const Square to = pop_square(set.targets);
    if (contains(set.near_king, to)) {
      *front++ = set.edit(to.index());
    } else {
      *--back = set.edit(to.index());
    }
  }
  while (set.targets != 0);
  return others;
}

__device__ void list_edits(const Position position, Tile& tile) {
  const TwoPlies plies(position);
  tile.boards[Warp::lane()] = plies.board();
  add_edits({1, 1, plies.pass() | kIsPass, 0}, tile);
  int mobility_moves = 0;
  const TwoPlies::Rest rest =
      plies.list_edit_sets([&](const EditSet& set) { mobility_moves += add_edits(set, tile); });
  tile.idle_moves[Warp::lane()] = rest.idle_moves;
  tile.mobility_moves[Warp::lane()] = mobility_moves;
  tile.totals[Warp::lane()] = rest.en_passant_replies;
}

__device__ void count_replies(Tile& tile, Tile::Sizes sizes) {
  const int near_king = sizes.near_king();
  spread(Warp{}, sizes.all(), [&](int i) {
    const std::uint32_t edit = tile.edits[i < near_king ? i : Tile::kRoom - 1 - (i - near_king)];
    const int owner = static_cast<int>(edit >> kLaneShift) % Warp::kWidth;
    ReplyCounter<OneLane> counter(tile.boards[owner], edit);
    int replies = 0;
    // The whole warp takes the same branch.
    if (i - Warp::lane() >= near_king) {
      replies = static_cast<int>(counter.count_mobility());
    } else {
      const auto [of_king, of_others] = counter.count_apart();
      replies = static_cast<int>(of_others + (i < near_king ? of_king : 0));
      if ((edit & kIsPass) != 0) {
        replies = replies * tile.idle_moves[owner] +
                  static_cast<int>(of_king) * tile.mobility_moves[owner];
      }
    }
    atomicAdd(&tile.totals[owner], replies);
  });
}

__global__ void __launch_bounds__(Warp::kWidth, 16) two_plies_kernel(const Level level) {
  Tile& tile = *shared_memory<Tile>();
  const std::uint32_t number = blockIdx.x * kTileNodes + Warp::lane();
  const bool has_node = number < level.open_size;
  // Where the moves are too many, fewer lanes list theirs at a time.
  for (int first = 0, lanes = Warp::kWidth; first < Warp::kWidth;) {
    publish(Warp{}, tile.sizes, {});
    if (has_node && Warp::lane() >= first && Warp::lane() < first + lanes) {
      list_edits(level.positions[open_node(level, number)], tile);
    }
    Warp::sync();
    if (const Tile::Sizes sizes = tile.sizes; sizes.all() <= Tile::kRoom) {
      count_replies(tile, sizes);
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
