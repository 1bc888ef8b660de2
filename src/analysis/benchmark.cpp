#include "warpmate/analysis/benchmark.hpp"

#include <atomic>
#include <chrono>
#include <future>
#include <vector>

namespace warpmate {

BenchmarkResult benchmark(std::span<const MainLine> games, const AnalysisSettings& settings,
                          Backend& backend, double seconds, const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  const auto elapsed = [&] { return std::chrono::duration<double>(Clock::now() - start).count(); };
  const Capacity appetite = backend.appetite(settings.nodes);
  std::atomic<std::size_t> next_game = 0;
  std::atomic<std::uint64_t> positions = 0;
  std::atomic<std::uint64_t> nodes = 0;

  const auto keep_calling = [&] {
    do {
      std::vector<MainLine> call;
      std::size_t size = 0;
      while (size < appetite.positions) {
        size += call.emplace_back(games[next_game++ % games.size()]).moves.size() + 1;
      }
      for (const GameNotes& notes : analyse(call, settings, backend, stop)) nodes += notes.nodes;
      positions += size;
    } while (elapsed() < seconds);
  };
  std::vector<std::future<void>> callers(appetite.callers);
  for (std::future<void>& caller : callers) caller = std::async(std::launch::async, keep_calling);
  for (std::future<void>& caller : callers) caller.get();
  return {positions, nodes, elapsed()};
}

}  // namespace warpmate
