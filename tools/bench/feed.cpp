// warpmate_feed GAMES [OUTPUT]
//
// Times `annotate` at the standard effort with the search taken out: all that the host must do to
// keep a GPU busy. It runs on the model of a card, whose own time is left out. A first run finds
// the results of the searches, and the timed run is over many copies of the same games.
#include <fmt/format.h>

#include <ctime>

#include "card_model/card.hpp"
#include "jobs/jobs.hpp"

namespace warpmate {
namespace {

/// Several times what a card has in flight.
constexpr std::uint64_t kTimedPositions = 1'000'000;

void run(const std::string& games, const std::string& output) {
  using card_model::thread_seconds;
  card_model::SearchCache cache;
  const card_model::Card card({}, cache);
  AnnotateJob job;
  job.network = read_network(embedded_network_bytes());
  job.outputs.paths[MainStream] = output;
  const auto annotate = [&](std::size_t copies) {
    job.inputs.paths.assign(copies, games);
    Observer nobody;
    return run_job(job, DeviceChoice("cuda", 1), nobody, {}).positions;
  };
  const auto host_seconds = [&] {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC - card.cpu_seconds();
  };
  const std::uint64_t in_a_copy = annotate(1);
  if (in_a_copy == 0) throw std::invalid_argument(games + " has no game to search");
  const double all = host_seconds();
  const double writer = thread_seconds();
  const auto positions = static_cast<double>(annotate(1 + kTimedPositions / in_a_copy));
  fmt::print("{:.0f} positions a CPU second; the one thread that writes could take {:.0f}\n",
             positions / (host_seconds() - all), positions / (thread_seconds() - writer));
}

}  // namespace
}  // namespace warpmate

int main(int count, char** words) {
  try {
    if (count < 2) throw std::invalid_argument("usage: warpmate_feed GAMES [OUTPUT]");
    warpmate::run(words[1], count > 2 ? words[2] : "/dev/null");
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
