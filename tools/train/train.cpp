// Goes on training a network with the walks that warpmate_label writes. The rate moves in a
// straight line from the first to the last. The output is written at each report, so a run can go
// on from it.
#include <cmath>
#include <deque>
#include <stdexcept>
#include <utility>

#include "command_line.hpp"
#include "engine/network_file.hpp"
#include "files.hpp"
#include "io/output.hpp"
#include "trainer.hpp"

namespace warpmate::train {
namespace {

constexpr int kBatchesPerReport = 4000;

struct Source {
  Source(const std::string& path, int count) : walks(path), walks_in_batch(count) {}

  File<Walk> walks;
  int walks_in_batch;
  Errors errors;
};

void add_to_batch(Source& source, Trainer& trainer, Random& random) {
  std::vector<Walk> batch(source.walks_in_batch);
  for (Walk& walk : batch) walk = source.walks[random.below(source.walks.size())];
  // Walks with the same views use the same rows, which then stay in the cache.
  std::vector<std::pair<int, const Walk*>> order;
  for (const Walk& walk : batch) {
    const auto row = [&](Color viewer) {
      return View(viewer, walk.start).input({{viewer, PieceType::Pawn}, Square(0)});
    };
    order.emplace_back(row(Color::White) * kInputs + row(Color::Black), &walk);
  }
  std::ranges::sort(order);
  for (const auto& [views, walk] : order) trainer.learn(*walk, source.errors);
}

void print(const char* name, const Errors& errors) {
  std::printf("  %s %.3f (rms %.3f)", name, errors.absolute / errors.positions,
              std::sqrt(errors.squared / errors.positions));
}

void report(int batch, std::deque<Source>& sources, std::span<const std::string> held_out,
            Trainer& trainer) {
  std::printf("batch %d, Win%% error:", batch);
  for (Source& source : sources) {
    if (source.errors.positions > 0) print("training", std::exchange(source.errors, {}));
  }
  for (const std::string& path : held_out) {
    Errors errors;
    for (const Walk& walk : File<Walk>(path)) trainer.measure(walk, errors);
    print(path.c_str(), errors);
  }
  std::puts("");
  std::fflush(stdout);
}

struct Options {
  std::string from, to;
  int batches = 0;
  float first_rate = 0, last_rate = 0;
  std::uint64_t seed = 0;
  std::vector<std::pair<std::string, int>> walks;
  std::vector<std::string> held_out;
};

int run(const Options& options) {
  const int batches = options.batches;
  Random random(options.seed);
  Trainer trainer(*read_network_file(options.from));
  std::deque<Source> sources;
  for (const auto& [path, count] : options.walks) sources.emplace_back(path, count);
  for (int batch = 0;; ++batch) {
    if (batch % kBatchesPerReport == 0 || batch >= batches) {
      report(batch, sources, options.held_out, trainer);
      io::Output output(options.to);
      output.write(write_network(trainer.network()));
      output.commit();
    }
    if (batch >= batches) return 0;
    for (Source& source : sources) add_to_batch(source, trainer, random);
    trainer.step(
        std::lerp(options.first_rate, options.last_rate, static_cast<float>(batch) / batches));
  }
}

void declare(CLI::App& app, Options& options) {
  app.option_defaults()->required();
  app.add_option("FROM", options.from);
  app.add_option("TO", options.to);
  app.add_option("BATCHES", options.batches);
  app.add_option("FIRST_RATE", options.first_rate);
  app.add_option("LAST_RATE", options.last_rate);
  app.add_option("SEED", options.seed);
  app.add_option("--walks", options.walks,
                 "Files, each followed by how many of its walks a batch has");
  app.add_option("--held-out", options.held_out, "Files of walks to measure on")->required(false);
}

}  // namespace
}  // namespace warpmate::train

int main(int count, char** words) {
  using namespace warpmate::train;
  return warpmate::run_tool("warpmate_train",
                            "Goes on training a network with the walks of warpmate_label.", count,
                            words, declare, run);
}
