#include "analysis/benchmark.hpp"

#include <atomic>
#include <chrono>
#include <functional>

#include "backend/threads.hpp"
#include "game_analysis.hpp"

namespace warpmate {

BenchmarkResult benchmark(std::span<const MainLine> games, const AnalysisSettings& settings,
                          Backend& backend, double seconds, const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  const auto elapsed = [&] { return std::chrono::duration<double>(Clock::now() - start).count(); };
  std::atomic<std::size_t> next_game = 0;
  std::atomic<std::uint64_t> positions = 0;
  std::atomic<std::uint64_t> nodes = 0;

  Scheduler scheduler;
  const std::function<void()> add_game = [&] {
    const MainLine& game = games[next_game++ % games.size()];
    positions += game.moves.size() + 1;
    const auto notes = std::make_shared<GameNotes>();
    scheduler.add({game.moves.size() + 1,
                   [&, notes] { return plan_analysis(game, settings, *notes); },
                   [&, notes](const std::exception_ptr& failure) {
                     if (failure) std::rethrow_exception(failure);
                     nodes += notes->nodes;
                     if (elapsed() < seconds) add_game();
                   }});
  };
  const std::size_t in_flight = backend.capacity(settings.nodes).in_flight();
  while (positions < in_flight) add_game();
  const double thread_start = thread_seconds();
  scheduler.run(backend, settings.verifier, settings.nodes, stop);
  return {positions, nodes, elapsed(), thread_seconds() - thread_start};
}

}  // namespace warpmate
