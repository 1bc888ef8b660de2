#include "warpmate/backend/cpu.hpp"

#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "warpmate/base/cancelled.hpp"
#include "warpmate/engine/worker.hpp"

namespace warpmate {
namespace {

/// One call of `search`, whose units the pool's threads take one at a time.
struct Request {
  const Batch& batch;
  BatchView view;
  std::stop_token stop;
  std::size_t next_unit = 0;
  std::size_t unfinished_units = batch.units().size();
  std::exception_ptr failure = nullptr;
  std::condition_variable finished{};
};

/// One thread's search memory.
struct Scratch {
  std::unique_ptr<SearchState> state;
  std::vector<HashEntry> hash;
};

/// Callers only wait, while a pool works through their units, so one long game uses every core.
class CpuBackend final : public Backend {
 public:
  CpuBackend(const Network& network, const CpuOptions& options)
      : network_(network), options_(options) {
    for (int i = 0; i < options.threads; ++i) {
      pool_.emplace_back([this](const std::stop_token& closing) { serve(closing); });
    }
  }

  [[nodiscard]] std::string name() const override {
    return cpu_name(options_.threads, options_.instruction_set.name);
  }

  [[nodiscard]] Capacity appetite(std::uint32_t nodes) const override {
    // Static evaluation runs on the caller. For searches, a spare caller keeps the queue filled
    // while the others read and write, and a call is about a third of a second of one core.
    constexpr std::size_t kMostPositions = 2048;
    constexpr std::size_t kNodesPerCall = 1'000'000;
    if (nodes == 0) return {options_.threads, kMostPositions};
    return {options_.threads + 1,
            std::clamp<std::size_t>(kNodesPerCall / nodes, 1, kMostPositions)};
  }

  std::vector<SearchResult> search(const Batch& batch, const std::stop_token& stop) override {
    std::vector<SearchResult> results(batch.jobs().size());
    if (results.empty()) return results;
    Request request{
        batch,
        {batch.jobs().data(), batch.units().data(), batch.history().data(), results.data()},
        stop};
    std::unique_lock lock(mutex_);
    requests_.push_back(&request);
    has_work_.notify_all();
    request.finished.wait(lock, [&] { return request.unfinished_units == 0; });
    if (request.failure) std::rethrow_exception(request.failure);
    return results;
  }

  std::vector<Score> evaluate(std::span<const Position> positions) override {
    std::vector<Score> scores(positions.size());
    options_.instruction_set.evaluate(network_, positions, scores.data());
    count_finished(scores.size());
    return scores;
  }

 private:
  void serve(const std::stop_token& closing) {
    Scratch scratch;
    std::unique_lock lock(mutex_);
    while (has_work_.wait(lock, closing, [&] { return !requests_.empty(); })) {
      Request& request = *requests_.front();
      const WorkUnit& unit = request.batch.units()[request.next_unit++];
      if (request.next_unit == request.batch.units().size()) requests_.pop_front();
      lock.unlock();
      try {
        run_unit(request, unit, scratch);
        lock.lock();
      } catch (...) {
        lock.lock();
        request.failure = std::current_exception();
      }
      if (--request.unfinished_units == 0) request.finished.notify_one();
    }
  }

  void run_unit(const Request& request, const WorkUnit& unit, Scratch& scratch) {
    if (!scratch.state) scratch.state = std::make_unique<SearchState>();
    scratch.hash.resize(std::max(scratch.hash.size(), std::size_t{1} << unit.hash_bits));
    UnitProgress progress{};
    const Workspace space{progress, *scratch.state, scratch.state->stack, scratch.hash.data()};
    SingleUnitQueue queue{&unit};
    for (bool done = false; !done;) {
      throw_if_stopped(request.stop);
      done =
          options_.instruction_set.work(network_, request.view, queue, space, options_.slice_nodes);
      count_finished(std::exchange(queue.jobs_finished, 0));
    }
  }

  const Network& network_;
  CpuOptions options_;
  std::mutex mutex_;
  std::condition_variable_any has_work_;
  std::deque<Request*> requests_;   // those with units not yet taken
  std::vector<std::jthread> pool_;  // last, so that it stops before the rest is destroyed
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(const Network& network, const CpuOptions& options) {
  return std::make_unique<CpuBackend>(network, options);
}

int available_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace warpmate
