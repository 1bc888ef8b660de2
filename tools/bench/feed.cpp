// Times all that the host must do to keep a GPU busy, and prints it as JSON. It runs `annotate` on
// the model of a card, whose own time is left out. A first run finds the results of the searches,
// and the timed run is over many copies of the same games.
#include <fmt/format.h>

#include <chrono>
#include <ctime>
#include <thread>

#include "backend/threads.hpp"
#include "effort_option.hpp"
#include "job_model/card.hpp"
#include "jobs/jobs.hpp"

namespace warpmate {
namespace {

/// Several times what a card has in flight.
constexpr std::uint64_t kTimedPositions = 1'000'000;
/// The card is held to about this pace, so that a host of few cores keeps up with it, and each
/// launch brings as many results as a real one would.
constexpr double kPositionsASecond = 30'000;

void run(const std::string& games, const Effort& effort) {
  AnnotateJob job;
  job.effort = effort;
  job.networks = default_networks(effort.uses_large_network);
  job_model::SearchCache cache(job.networks.view());
  job.outputs.paths[MainStream] = "/dev/null";
  DeviceChoice devices("cuda", 0);
  devices.tries_gpus = false;
  const auto annotate = [&](std::size_t copies) {
    job.inputs.paths.assign(copies, games);
    Observer nobody;
    return run_job(job, devices, nobody, {}).positions;
  };
  const std::uint64_t in_a_copy = [&] {
    const job_model::Card card({}, cache, [](double /*seconds*/) {});
    return annotate(1);
  }();
  if (in_a_copy == 0) throw std::invalid_argument(games + " has no game to search");

  const double slowness = job_model::CardSettings{}.full_rate / effort.nodes / kPositionsASecond;
  const auto start = std::chrono::steady_clock::now();
  double feeder = 0;
  const job_model::Card card({}, cache, [&](double seconds) {
    feeder = thread_seconds();
    std::this_thread::sleep_until(start + std::chrono::duration<double>(slowness * seconds));
  });
  const std::clock_t before = std::clock();
  const double writer = thread_seconds();
  const auto positions = static_cast<double>(annotate(1 + kTimedPositions / in_a_copy));
  const double all = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
  const auto searches = static_cast<double>(card.end_of_stream().searches);
  fmt::print(R"({{"searches_per_position": {:.3f}, "feeding_seconds": {:.3g}, )"
             R"("planning_seconds": {:.3g}, "writing_seconds": {:.3g}}})"
             "\n",
             searches / positions, (feeder - card.cpu_seconds()) / searches,
             (all - feeder) / searches, (thread_seconds() - writer) / searches);
}

struct Options {
  std::string games;
  Effort effort = kStandard;
};

void declare(CLI::App& app, Options& options) {
  app.add_option("GAMES", options.games)->required();
  add_effort_options(app, options.effort);
}

}  // namespace
}  // namespace warpmate

int main(int count, char** words) {
  using namespace warpmate;
  return warpmate::run_tool("warpmate_feed", "Times all that the host must do to keep a GPU busy.",
                            count, words, declare, [](const Options& options) {
                              run(options.games, options.effort);
                              return 0;
                            });
}
