// The one interface over everything that can search. All back ends give identical results.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "warpmate/backend/batch.hpp"

namespace warpmate {

/// What keeps a back end busy: so many threads, each passing about so many positions a call.
struct Capacity {
  int callers;
  std::size_t positions;
};

using Appetite = Capacity;  // its name in release 0.1

/// Any number of threads may call any member at once. A failing device throws.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  /// For people: "cpu (16 threads, AVX2)", "cuda:0 (NVIDIA H100)".
  [[nodiscard]] virtual std::string name() const = 0;
  /// For searches of `nodes` each; 0 stands for `evaluate`.
  [[nodiscard]] virtual Capacity appetite(std::uint32_t nodes) const = 0;

  /// One result for each job, in order. Throws Cancelled well within a second of a stop.
  virtual std::vector<SearchResult> search(const Batch& batch, const std::stop_token& stop) = 0;
  /// The network's static score of each position.
  virtual std::vector<Score> evaluate(std::span<const Position> positions) = 0;

  /// Grows during `search` as jobs finish, for progress reports.
  [[nodiscard]] std::uint64_t jobs_finished() const { return *counter_; }

 protected:
  void count_finished(std::uint64_t jobs) { jobs_finished_ += jobs; }
  /// For one that only passes its calls on to `other`.
  void count_jobs_of(const Backend& other) { counter_ = other.counter_; }

 private:
  std::atomic<std::uint64_t> jobs_finished_ = 0;
  const std::atomic<std::uint64_t>* counter_ = &jobs_finished_;
};

}  // namespace warpmate
