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
#include "warpmate/backend/task.hpp"

namespace warpmate {

/// What keeps a back end busy: so many threads, each passing about so many positions a call.
struct Capacity {
  int callers;
  std::size_t positions;

  [[nodiscard]] std::size_t in_flight() const { return callers * positions; }
};

using Appetite = Capacity;  // its name in release 0.1

/// Any number of threads may call any member at once. A failing device throws.
///
/// Derive from this to search a batch at a time, or from StreamingBackend to take units as they
/// come. Each gets the other way of being called for nothing.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  /// For people: "cpu (16 threads, AVX2)", "cuda:0 (NVIDIA H100)".
  [[nodiscard]] virtual std::string name() const = 0;
  /// For searches of `nodes` each; 0 stands for `evaluate`.
  [[nodiscard]] virtual Capacity capacity(std::uint32_t nodes) const { return appetite(nodes); }
  /// The same under its name in release 0.1, which direct subclasses define.
  [[nodiscard]] virtual Capacity appetite(std::uint32_t nodes) const = 0;

  /// One result for each job, in order. Throws Cancelled well within a second of a stop.
  virtual std::vector<SearchResult> search(const Batch& batch, const std::stop_token& stop) = 0;
  /// Works through tasks until there are no more, and stops as `search` does. `nodes` is their
  /// usual budget. By default, it gathers them into batches for `search`.
  virtual void serve(TaskSource& tasks, std::uint32_t nodes, const std::stop_token& stop);
  /// Whether a result may depend on the earlier jobs of its `Batch::Game`, beyond its unit.
  [[nodiscard]] virtual bool needs_whole_games() const { return true; }
  /// The network's static score of each position.
  virtual std::vector<Score> evaluate(std::span<const Position> positions) = 0;

  /// Grows during `search` and `serve` as jobs finish, for progress reports.
  [[nodiscard]] std::uint64_t jobs_finished() const { return *counter_; }

 protected:
  void count_finished(std::uint64_t jobs) { jobs_finished_ += jobs; }
  /// For one that only passes its calls on to `other`.
  void count_jobs_of(const Backend& other) { counter_ = other.counter_; }

 private:
  std::atomic<std::uint64_t> jobs_finished_ = 0;
  const std::atomic<std::uint64_t>* counter_ = &jobs_finished_;
};

class StreamingBackend : public Backend {
 public:
  [[nodiscard]] Capacity capacity(std::uint32_t nodes) const override = 0;
  void serve(TaskSource& tasks, std::uint32_t nodes, const std::stop_token& stop) override = 0;
  [[nodiscard]] bool needs_whole_games() const override { return false; }

  [[nodiscard]] Capacity appetite(std::uint32_t nodes) const final { return capacity(nodes); }
  std::vector<SearchResult> search(const Batch& batch, const std::stop_token& stop) final;
};

}  // namespace warpmate
