// A model of a whole card and the thread that feeds it, in simulated time. It stands in for the
// CUDA runtime and the search kernel, so all above those is the real code. See docs/performance.md.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "job_model/search_cache.hpp"
#include "kernels/search.hpp"

namespace warpmate::job_model {

/// An H100 SXM. The times, in seconds, are assumptions.
struct CardSettings {
  int multiprocessors = 132;
  int warps = 16;  // on each
  double free_bytes = 80e9;
  /// Nodes a second with every warp at work, and the shares of that with none, a quarter, a half,
  /// three quarters and all of them.
  double full_rate = 310e6;
  std::array<double, 5> shares{0, 0.345, 0.635, 0.855, 1};

  double launch_seconds = 10e-6;
  double copy_seconds = 5e-6;
  double copy_bytes_a_second = 20e9;
  /// On the host: a call of the runtime, an allocation, and waking up after a wait.
  double call_seconds = 5e-6;
  double allocation_seconds = 500e-6;
  double waking_seconds = 50e-6;
  /// What a search costs the feeding thread. `warpmate_feed` measures it.
  double feeding_seconds = 0.8e-6;
};

/// Those that exist are the machine's GPUs. One thread at a time may use it.
///
/// Work is done as soon as it is queued, which one stream cannot tell from later. Only its time is
/// put off, until the host waits for it.
class Card {
 public:
  /// A place in the stream.
  struct Mark {
    double seconds = 0;
    std::uint64_t searches = 0;  // finished before it
    std::uint64_t nodes = 0;
  };

  /// `sleep_until` is called with the time at which the feeding thread is to go on.
  Card(const CardSettings& settings, SearchCache& cache, std::function<void(double)> sleep_until);
  Card(const Card&) = delete;
  Card& operator=(const Card&) = delete;
  ~Card();
  static std::span<Card* const> all();
  /// The one that the calling thread has chosen.
  static Card& current();
  static void choose(int ordinal);
  /// For memory from any card.
  static void release(void* memory);

  [[nodiscard]] const CardSettings& settings() const { return settings_; }
  [[nodiscard]] std::size_t bytes_in_use() const { return bytes_in_use_; }
  [[nodiscard]] std::size_t most_bytes() const { return most_bytes_; }
  [[nodiscard]] double host_seconds() const { return host_seconds_; }
  [[nodiscard]] Mark end_of_stream() const { return end_; }
  /// The real CPU time that it has taken to do the card's part.
  [[nodiscard]] double cpu_seconds() const { return cpu_seconds_; }

  void* allocate(std::size_t bytes, bool is_on_device);
  /// Null `from` stands for zeros.
  void copy(void* to, const void* from, std::size_t bytes);
  void search(const gpu::SearchLaunch& launch, unsigned warps);
  void wait_for(Mark mark);
  /// For a feeding thread that has nothing to do.
  void nap(double until) { wait_for({std::max(until, host_seconds_ + settings_.call_seconds)}); }

 private:
  struct Warp {
    std::uint32_t unit = 0;
    std::span<const SearchResult> results;  // of the requests that it has not finished
    std::uint32_t nodes_done = 0;           // of the first of those
  };

  bool take_unit(const gpu::SearchLaunch& launch, Warp& warp);
  std::uint32_t work(const gpu::SearchLaunch& launch, Warp& warp, std::uint32_t allowance);
  [[nodiscard]] double seconds_a_node(std::size_t busy_warps) const;
  void queue(double seconds);

  CardSettings settings_;
  SearchCache& cache_;
  std::function<void(double)> sleep_until_;
  std::unordered_map<void*, std::size_t> device_blocks_;
  std::size_t bytes_in_use_ = 0;
  std::size_t most_bytes_ = 0;
  std::vector<Warp> warps_;
  Mark end_;
  double host_seconds_ = 0;
  std::uint64_t searches_seen_ = 0;
  double cpu_seconds_ = 0;
};

}  // namespace warpmate::job_model
