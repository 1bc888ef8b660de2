// Goes on training a network with the walks that warpmate_label writes. The rate moves in a
// straight line from the first to the last. The output is written at each report, so a run can go
// on from it.
#include <cmath>
#include <deque>
#include <stdexcept>
#include <utility>

#include "arguments.hpp"
#include "files.hpp"
#include "io/output.hpp"
#include "trainer.hpp"
#include "warpmate/engine/network_file.hpp"

namespace warpmate::train {
namespace {

constexpr std::string_view kUsage =
    "usage: warpmate_train FROM TO BATCHES FIRST_RATE LAST_RATE SEED"
    " --walks (FILE WALKS_IN_A_BATCH)... [--held-out FILE...]";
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

void report(int batch, std::deque<Source>& sources, Words held_out, Trainer& trainer) {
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

void run(Words words) {
  const Words files = words_after(words, "--walks");
  if (words.size() < 9 || words[6] != "--walks" || files.size() % 2 != 0) {
    throw std::invalid_argument(std::string(kUsage));
  }
  const int batches = std::stoi(words[2]);
  const float first_rate = std::stof(words[3]);
  const float last_rate = std::stof(words[4]);
  Random random(std::stoull(words[5]));
  Trainer trainer(*read_network_file(words[0]));
  std::deque<Source> sources;
  for (std::size_t i = 0; i < files.size(); i += 2) {
    sources.emplace_back(files[i], std::stoi(files[i + 1]));
  }
  for (int batch = 0;; ++batch) {
    if (batch % kBatchesPerReport == 0 || batch >= batches) {
      report(batch, sources, words_after(words, "--held-out"), trainer);
      io::Output output(words[1]);
      output.write(write_network(trainer.network()));
      output.commit();
    }
    if (batch >= batches) return;
    for (Source& source : sources) add_to_batch(source, trainer, random);
    trainer.step(std::lerp(first_rate, last_rate, static_cast<float>(batch) / batches));
  }
}

}  // namespace
}  // namespace warpmate::train

int main(int count, char** words) {
  return warpmate::train::run_tool(count, words, warpmate::train::run);
}
