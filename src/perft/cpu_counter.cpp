#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <new>

#include "backend/cpu.hpp"
#include "base/processor.hpp"
#include "perft/counter.hpp"
#include "perft/leaves.hpp"
#include "perft/table.hpp"
#include "perft/two_ply_table.hpp"
#include "warpmate/base/cancelled.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

/// Zeros that cost nothing until they are touched, in huge pages where the system has them.
class TableMemory {
 public:
  explicit TableMemory(std::size_t bytes) : bytes_(bytes) {
    if (bytes == 0) return;
    memory_ = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory_ == MAP_FAILED) throw std::bad_alloc();
    madvise(memory_, bytes, MADV_HUGEPAGE);
  }
  TableMemory(const TableMemory&) = delete;
  TableMemory& operator=(const TableMemory&) = delete;
  ~TableMemory() {
    if (bytes_ > 0) munmap(memory_, bytes_);
  }

  template <typename Bucket>
  [[nodiscard]] std::span<Bucket> as() const {
    return {static_cast<Bucket*>(memory_), bytes_ / sizeof(Bucket)};
  }

 private:
  std::size_t bytes_;
  void* memory_ = nullptr;
};

/// Past the limit, the memory saves more work in the table of deeper counts.
std::size_t two_ply_bytes(std::size_t hash_bytes) {
  constexpr std::size_t kLimit = 256 << 20;
  constexpr std::size_t kBucket = sizeof(TwoPlyTable::Bucket);
  // Wherever the other table has a bucket, so has this one.
  const std::size_t buckets = hash_bytes / kBucket;
  return std::min((2 * buckets + 1) / 3 * kBucket, kLimit);
}

/// Depth first, on the caller's thread.
class CpuCounter final : public PerftCounter {
 public:
  explicit CpuCounter(const CpuPerftOptions& options)
      : options_(options),
        two_ply_memory_(two_ply_bytes(options.hash_bytes)),
        memory_(options.hash_bytes - two_ply_bytes(options.hash_bytes)),
        two_plies_(two_ply_memory_.as<TwoPlyTable::Bucket>()),
        table_(memory_.as<SubtreeBucket>().data(), memory_.as<SubtreeBucket>().size()) {}

  [[nodiscard]] std::string name() const override {
    return cpu_name(options_.threads, options_.leaves.name);
  }

  [[nodiscard]] Capacity capacity() const override { return {options_.threads, 1e6}; }

  std::vector<Count> count(std::span<const Position> positions, int depth,
                           const std::stop_token& stop) override {
    std::vector<Count> counts;
    counts.reserve(positions.size());
    for (const Position& position : positions) {
      if (depth < 2) {
        counts.push_back(depth == 0 ? 1 : MoveList(position).size());
      } else if (table_.exists()) {
        counts.push_back(recall(position, {position, depth}, depth, stop));
      } else {
        counts.push_back(explore(position, depth, stop));
      }
    }
    return counts;
  }

 private:
  Count recall(const Position& position, const SubtreeKey& key, int depth,
               const std::stop_token& stop) {
    if (depth == 2) {
      if (const std::optional<int> found = two_plies_.find(key)) return *found;
      const int count = options_.leaves.count_two_plies(position);
      two_plies_.store(key, count);
      return count;
    }
    Count count = 0;
    if (table_.find(key, count)) return count;
    count = explore(position, depth, stop);
    table_.store(key, count);
    return count;
  }

  Count explore(const Position& position, int depth, const std::stop_token& stop) {
    if (depth == 2) return options_.leaves.count_two_plies(position);
    throw_if_stopped(stop);
    const MoveList moves(position);
    Count total = 0;
    if (!table_.exists()) {
      for (const Move move : moves) total += explore(position.after(move), depth - 1, stop);
      return total;
    }
    // A few children at a time, so that their cache misses overlap.
    constexpr int kGroup = 32;
    std::array<Position, kGroup> children;
    std::array<SubtreeKey, kGroup> keys;
    for (int first = 0; first < moves.size(); first += kGroup) {
      const int size = lesser(kGroup, moves.size() - first);
      for (int i = 0; i < size; ++i) {
        children[i] = position.after(moves[first + i]);
        keys[i] = {children[i], depth - 1};
        if (depth == 3) {
          __builtin_prefetch(&two_plies_.bucket(keys[i]));
        } else {
          __builtin_prefetch(&table_.bucket(keys[i]));
        }
      }
      for (int i = 0; i < size; ++i) {
        total = add_counts(total, recall(children[i], keys[i], depth - 1, stop));
      }
    }
    return total;
  }

  CpuPerftOptions options_;
  TableMemory two_ply_memory_;
  TableMemory memory_;
  TwoPlyTable two_plies_;
  SubtreeTable table_;
};

}  // namespace

std::vector<LeafCode> supported_leaf_code() {
  std::vector<LeafCode> kinds;
#ifdef __x86_64__
  if (vector_level() >= VectorLevel::Avx512Popcount) kinds.push_back({"AVX-512", two_plies_avx512});
  if (vector_level() >= VectorLevel::Avx2) kinds.push_back({"AVX2", two_plies_avx2});
#endif
  kinds.push_back({"baseline", two_plies_baseline});
  return kinds;
}

std::unique_ptr<PerftCounter> make_cpu_counter(const CpuPerftOptions& options) {
  return std::make_unique<CpuCounter>(options);
}

}  // namespace warpmate
