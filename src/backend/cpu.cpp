#include "backend/cpu.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "backend/pool.hpp"
#include "backend/threads.hpp"
#include "engine/worker.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate {
namespace {

/// One thread's search memory.
struct Scratch {
  SearchState state;
  std::vector<HashEntry> hash;
};

/// Threads take one unit at a time, so one long game uses every core.
class CpuBackend final : public Backend {
 public:
  CpuBackend(const Networks& networks, const CpuOptions& options)
      : networks_(networks), options_(options), scratch_(options.threads) {}

  [[nodiscard]] std::string name() const override {
    return cpu_name(options_.threads, options_.instruction_set.name);
  }

  [[nodiscard]] Capacity capacity(std::uint32_t nodes) const override {
    // Static evaluation runs on the caller. A call of `search` uses every thread for about a third
    // of a second, and a second caller keeps them busy while its last units end.
    constexpr std::size_t kMostPositions = 2048;
    constexpr std::size_t kNodesAThread = 1'000'000;
    if (nodes == 0) return {options_.threads, kMostPositions};
    return {2,
            options_.threads * std::clamp<std::size_t>(kNodesAThread / nodes, 1, kMostPositions)};
  }

  void serve(TaskSource& tasks, std::uint32_t /*nodes*/, const std::stop_token& stop) override {
    // A thread cannot raise its priority again, so the caller's does not search if it must give
    // way.
    const int idle = options_.gives_way ? 1 : 0;
    run_on_threads(idle + options_.threads, stop, [&](std::size_t i, const std::stop_token& token) {
      if (options_.gives_way) {
        if (i == 0) return;
        lower_priority();
      }
      while (std::optional<Task> task = tasks.next(token)) {
        // The pool holds several callers together to the number of threads.
        scratch_.lend(
            token, [] { return std::make_unique<Scratch>(); },
            [&](Scratch& scratch) { run(*task, scratch, token); });
        tasks.finish(std::move(*task));
      }
    });
  }

  std::vector<Score> evaluate(std::span<const Position> positions) override {
    std::vector<Score> scores(positions.size());
    const InstructionSet& code = options_.instruction_set;
    if (networks_.large == nullptr) {
      code.evaluate(*networks_.small, positions, scores.data());
    } else {
      const auto cache = std::make_unique<large::SumsCache>();
      std::ranges::transform(positions, scores.begin(), [&](const Position& position) {
        return centipawns_of(code.large_code(*networks_.large, *cache, position), *networks_.large,
                             position);
      });
    }
    count_finished(scores.size());
    return scores;
  }

 private:
  void run(const Task& task, Scratch& scratch, const std::stop_token& stop) {
    const InstructionSet& code = options_.instruction_set;
    const Batch& batch = *task.batch;
    const BatchView view{batch.requests().data(), batch.units().data(), batch.history().data(),
                         task.results.data(), batch.hints().data()};
    for (const WorkUnit& unit : task.units) {
      scratch.hash.resize(std::max(scratch.hash.size(), std::size_t{1} << unit.hash_bits));
      UnitProgress progress{};
      const Workspace space{progress, scratch.state, scratch.hash.data()};
      SingleUnitQueue queue{&unit};
      for (bool done = false; !done;) {
        throw_if_stopped(stop);
        done = code.work(networks_, code.large_code, view, queue, space, options_.slice_nodes);
        count_finished(std::exchange(queue.requests_finished, 0));
      }
    }
  }

  Networks networks_;
  CpuOptions options_;
  Pool<Scratch> scratch_;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(const Networks& networks, const CpuOptions& options) {
  return std::make_unique<CpuBackend>(networks, options);
}

}  // namespace warpmate
