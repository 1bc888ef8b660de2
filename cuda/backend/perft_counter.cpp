// Walks the tree a level at a time. A level whose children do not fit is taken in parts, so the
// walk is depth first over parts and needs bounded memory.
#include <algorithm>
#include <utility>

#include "kernels/perft.hpp"
#include "perft/counter.hpp"
#include "runtime/resources.hpp"
#include "warpmate/base/cancelled.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate::gpu {
namespace {

/// The children of any one tile fit a level. The most keeps a launch short on a small card.
constexpr std::size_t kLeastNodes = kTileNodes * kMaxMoves;
constexpr std::size_t kMostNodes = std::size_t{1} << 25;

constexpr std::size_t kSlotsPerNode = 2;
constexpr std::size_t kBytesPerNode =
    sizeof(Position) + sizeof(Count) + 3 * sizeof(std::uint32_t) + 1;
/// Subtrees of depth 2 are so many that they would drive the larger ones out of the table.
constexpr int kLeastStoredDepth = 3;

/// Hands out device memory from the front of a block. A copy hands out the same memory again.
class Arena {
 public:
  Arena(std::byte* memory, std::size_t bytes) : next_(memory), bytes_(bytes) {}

  template <typename T>
  T* take(std::size_t count) {
    const std::size_t bytes = (count * sizeof(T) + kAlignment - 1) / kAlignment * kAlignment;
    if (bytes > bytes_) throw DeviceError("the GPU has too little free memory for this depth");
    bytes_ -= bytes;
    return reinterpret_cast<T*>(std::exchange(next_, next_ + bytes));
  }

  /// How many nodes a level of this depth may have. It leaves as much to each level below it.
  [[nodiscard]] std::uint32_t room(int depth) const {
    const std::size_t levels = std::max(depth - 1, 1);
    const std::size_t bytes_each = kBytesPerNode + kSlotsPerNode * sizeof(std::uint32_t);
    return static_cast<std::uint32_t>(
        std::clamp(bytes_ / levels / bytes_each, kLeastNodes, kMostNodes));
  }

  Level take_level(std::uint32_t size, int depth, bool merges) {
    return {.positions = take<Position>(size),
            .counts = take<Count>(size),
            .twins = take<std::uint32_t>(size),
            .open = merges ? take<std::uint32_t>(size) : nullptr,
            .first_child = take<std::uint32_t>(size),
            .tiles = take<std::uint32_t>(tiles_of(size)),
            .size = size,
            .open_size = size,
            .depth = depth};
  }

 private:
  static constexpr std::size_t kAlignment = 256;

  std::byte* next_;
  std::size_t bytes_;
};

/// Some open nodes whose children fit one level.
struct Part {
  OpenRange range;
  std::uint32_t children;
};

/// Cuts a level into parts, and turns each tile's number of children into the place of the first.
std::vector<Part> scan_tiles(std::span<std::uint32_t> tiles, std::uint32_t nodes,
                             std::uint32_t room) {
  std::vector<Part> parts(1);
  for (std::uint32_t& tile : tiles) {
    const std::uint32_t end = parts.back().range.end;
    if (parts.back().children + tile > room) parts.push_back({{end, end}, 0});
    parts.back().range.end = std::min(end + kTileNodes, nodes);
    parts.back().children += std::exchange(tile, parts.back().children);
  }
  return parts;
}

class GpuCounter final : public PerftCounter {
 public:
  GpuCounter(const GpuInfo& gpu, const GpuPerftOptions& options)
      : gpu_(gpu), merges_(options.hash_bytes > 0) {
    const std::size_t share = free_device_memory() / 100 * options.memory_percent;
    levels_.reserve(std::min(options.level_bytes, merges_ ? share / 2 : share));
    const std::size_t buckets =
        std::min(options.hash_bytes, share - levels_.capacity()) / sizeof(SubtreeBucket);
    if (buckets == 0) return;
    buckets_.reserve(buckets);
    table_ = {buckets_.data(), buckets};
    zero_on_device(buckets_.data(), buckets * sizeof(SubtreeBucket), stream_.handle());
  }

  [[nodiscard]] std::string name() const override { return name_of(gpu_); }
  [[nodiscard]] Capacity capacity() const override { return {1, merges_ ? 1e13 : 1e12}; }

  std::vector<Count> count(std::span<const Position> positions, int depth,
                           const std::stop_token& stop) override {
    std::vector<Count> counts(positions.size(), 1);
    if (depth == 0) return counts;
    use_device(gpu_.ordinal);
    for (std::size_t first = 0; first < positions.size();) {
      Arena arena(levels_.data(), levels_.capacity());
      const auto size = std::min<std::size_t>(positions.size() - first, arena.room(depth));
      const Level roots = arena.take_level(size, depth, merges_);
      staging_.upload(positions.subspan(first, size), roots.positions, stream_);
      solve(roots, arena, stop);
      std::ranges::copy(staging_.download(roots.counts, size, stream_), &counts[first]);
      first += size;
    }
    return counts;
  }

 private:
  /// Fills in a level's counts. `arena` is what the levels below may use.
  void solve(Level level, Arena arena, const std::stop_token& stop) {
    throw_if_stopped(stop);
    if (merges_) level.open_size = merge(level, arena);
    if (level.open_size > 0) {
      (level.depth == 2 ? launch_two_plies : launch_count_moves)(level, stream_.handle());
      if (level.depth > 2) descend(level, arena, stop);
    }
    if (merges_) launch_copy_twins(level, stream_.handle());
  }

  /// Returns how many nodes are left open.
  std::uint32_t merge(const Level& level, Arena arena) {
    const std::uint32_t slot_count = kSlotsPerNode * level.size;
    std::uint32_t* const open_size = arena.take<std::uint32_t>(1 + slot_count);
    zero_on_device(open_size, (1 + slot_count) * sizeof(std::uint32_t), stream_.handle());
    launch_merge(level, open_size + 1, slot_count,
                 level.depth >= kLeastStoredDepth ? table_ : SubtreeTable{}, open_size,
                 stream_.handle());
    return staging_.download(open_size, 1, stream_).front();
  }

  void descend(const Level& level, const Arena& arena, const std::stop_token& stop) {
    // One number for each 32 nodes is little enough to scan here, where the parts are chosen.
    const std::span tiles = staging_.download(level.tiles, tiles_of(level.open_size), stream_);
    const std::vector<Part> parts = scan_tiles(tiles, level.open_size, arena.room(level.depth - 1));
    copy_to_device(level.tiles, tiles.data(), tiles.size_bytes(), stream_.handle());
    for (const Part& part : parts) {
      Arena rest = arena;
      const Level below = rest.take_level(part.children, level.depth - 1, merges_);
      launch_expand(level, part.range, below, stream_.handle());
      // Frees the staging memory, and keeps the queue so short that a stop is soon seen.
      stream_.wait();
      if (below.size > 0) solve(below, rest, stop);
      launch_gather(level, part.range, below, table_, stream_.handle());
    }
  }

  GpuInfo gpu_;
  bool merges_;
  DeviceBuffer<std::byte> levels_;
  DeviceBuffer<SubtreeBucket> buckets_;
  SubtreeTable table_;
  Staging staging_;
  Stream stream_;
};

}  // namespace
}  // namespace warpmate::gpu

namespace warpmate {

std::unique_ptr<PerftCounter> make_gpu_counter(const GpuInfo& gpu, const GpuPerftOptions& options) {
  gpu::use_device(gpu.ordinal);
  return std::make_unique<gpu::GpuCounter>(gpu, options);
}

}  // namespace warpmate
