// The one interface over everything that can search. All back ends give identical results.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "backend/batch.hpp"
#include "backend/task.hpp"

namespace warpmate {

/// What keeps a back end busy: so many threads, each passing about so many positions a call.
struct Capacity {
  int callers;
  std::size_t positions;

  [[nodiscard]] std::size_t in_flight() const { return callers * positions; }
};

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
  [[nodiscard]] virtual Capacity capacity(std::uint32_t nodes) const = 0;
  /// If one thread feeds the device, this many others plan the games' next searches for it. With 0,
  /// the thread that finishes a game's round plans the next.
  [[nodiscard]] virtual int planning_threads() const { return 0; }

  /// Works through tasks until there are no more. `nodes` is their usual budget. Throws Cancelled
  /// well within a second of a stop.
  virtual void serve(TaskSource& tasks, std::uint32_t nodes, const std::stop_token& stop) = 0;
  /// Serves one batch, and returns one result for each request, in order.
  std::vector<SearchResult> search(const Batch& batch, const std::stop_token& stop);
  /// Whether a result may depend on the earlier requests of its `Batch::Game`, beyond its unit.
  [[nodiscard]] virtual bool needs_whole_games() const { return false; }
  /// The network's static score of each position.
  virtual std::vector<Score> evaluate(std::span<const Position> positions) = 0;

  /// Grows as requests finish, for progress reports.
  [[nodiscard]] std::uint64_t requests_finished() const { return *counter_; }

 protected:
  void count_finished(std::uint64_t requests) { requests_finished_ += requests; }
  /// For one that only passes its calls on to `other`.
  void count_requests_of(const Backend& other) { counter_ = other.counter_; }

 private:
  std::atomic<std::uint64_t> requests_finished_ = 0;
  const std::atomic<std::uint64_t>* counter_ = &requests_finished_;
};

}  // namespace warpmate
