// The one interface over everything that can count move sequences.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "backend/gpu.hpp"
#include "warpmate/chess/position.hpp"
#include "warpmate/perft/count.hpp"

namespace warpmate {

inline constexpr int kMaxPerftDepth = 64;

class PerftCounter {
 public:
  /// So many threads may call `count` at once, and each should pass about so many nodes.
  struct Capacity {
    int callers;
    double nodes;
  };

  PerftCounter() = default;
  PerftCounter(const PerftCounter&) = delete;
  PerftCounter& operator=(const PerftCounter&) = delete;
  virtual ~PerftCounter() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual Capacity capacity() const = 0;
  /// The counts of each position in turn; most counters give one. Throws Cancelled soon after a
  /// stop.
  virtual std::vector<Count> count(std::span<const Position> positions, int depth,
                                   const std::stop_token& stop) = 0;
};

/// The count at depth 2, compiled for one kind of vector unit.
struct LeafCode {
  std::string_view name;
  int (*count_two_plies)(const Position&);
};

/// Those that this processor has, the fastest first.
std::vector<LeafCode> supported_leaf_code();

struct CpuPerftOptions {
  int threads = 1;
  std::size_t hash_bytes = 0;
  LeafCode leaves = supported_leaf_code().front();
};

std::unique_ptr<PerftCounter> make_cpu_counter(const CpuPerftOptions& options);

struct GpuPerftOptions {
  /// With 0, equal positions are not merged either.
  std::size_t hash_bytes = 0;
  /// The most that is taken for the levels of the tree.
  std::size_t level_bytes = std::size_t{8} << 30;
  /// The most that both take of the memory that is free at the start.
  int memory_percent = 60;
};

/// Throws std::runtime_error, naming the cause, if the device cannot be used.
std::unique_ptr<PerftCounter> make_gpu_counter(const GpuInfo& gpu, const GpuPerftOptions& options);

/// What the counter below gives for each position: the sequences, then those whose last move is of
/// each kind. A mate is a check too; a discovered check is a single one by a man that did not move.
inline constexpr std::array<std::string_view, 9> kStatisticNames{
    "nodes",  "captures",          "en_passant",    "castles", "promotions",
    "checks", "discovered_checks", "double_checks", "mates"};

std::unique_ptr<PerftCounter> make_statistics_counter(int threads);

}  // namespace warpmate
