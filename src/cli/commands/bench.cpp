#include <algorithm>
#include <cstdio>

#include "analysis/benchmark.hpp"
#include "backend/cpu.hpp"
#include "backend/self_play.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/effort_option.hpp"
#include "cli/options/options.hpp"

namespace warpmate::cli {
namespace {

constexpr std::size_t kGames = 64;

/// A node count that changes whenever the search or the network does.
std::uint64_t signature(std::span<const MainLine> games, Backend& backend,
                        const std::stop_token& stop) {
  std::uint64_t nodes = 0;
  for (const GameNotes& notes : analyse(games, {.nodes = 100}, backend, stop)) nodes += notes.nodes;
  return nodes;
}

class Bench final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"bench",
            "Measure how fast the CPU and each GPU analyse games",
            {"warpmate bench", "warpmate bench --device cpu --threads 1 --instruction-set AVX2",
             "warpmate bench --device cuda --effort fast --seconds 20 --streams 2"}};
  }

  void declare(Arguments& arguments) override {
    devices_.declare(arguments);
    effort_.declare(arguments);
    network_.declare(arguments);
    arguments.number({"--seconds", "S", "Time each device for at least S seconds (default: 3)"},
                     {0, 3600}, seconds_);
    declare_instruction_set(arguments, instruction_set_);
    arguments.number({"--streams", "N", "Keep N kernel launches queued on each GPU"}, {1, 16},
                     streams_);
    arguments.number({"--warps", "N", "Run N searches at once on each multiprocessor of a GPU"},
                     {1, 64}, warps_);
    arguments.number(
        {"--slice-nodes", "N", "Let each GPU warp search N nodes in one kernel launch"},
        {1, 65'536}, slice_nodes_);
  }

  ExitCode run(const std::stop_token& stop) override {
    const DeviceChoice choice = devices_.choice();
    const std::vector<GpuInfo> gpus = choice.gpus();
    const LoadedNetworks networks = network_.load(effort_.effort().uses_large_network);
    const std::unique_ptr<Backend> cpu = make_cpu_backend(
        networks.view(), {choice.threads(), named(supported_instruction_sets(), instruction_set_)});
    const std::vector<PlayedGame> played = play_games(kGames, *cpu, stop);
    std::vector<MainLine> games;
    games.reserve(played.size());
    for (const PlayedGame& game : played) games.push_back({game.positions.front(), game.moves});
    std::printf("signature: %s\n", std::to_string(signature(games, *cpu, stop)).c_str());

    if (choice.allows_cpu()) measure(games, *cpu, stop);
    const GpuOptions options{.streams = static_cast<int>(streams_),
                             .warps_per_multiprocessor = static_cast<int>(warps_),
                             .slice_nodes = static_cast<std::uint32_t>(slice_nodes_),
                             .planning_threads = std::max(choice.threads() - 1, 1)};
    for (const GpuInfo& gpu : gpus) {
      measure(games, *make_gpu_backend(networks.view(), gpu, options), stop);
    }
    return ExitCode::Done;
  }

 private:
  void measure(std::span<const MainLine> games, Backend& backend,
               const std::stop_token& stop) const {
    const BenchmarkResult result = benchmark(games, effort_.effort().applied_to({}), backend,
                                             static_cast<double>(seconds_), stop);
    std::printf("%s: %.2f M nodes/s, %.0f positions/s, over %.1f s", backend.name().c_str(),
                static_cast<double>(result.nodes) / result.seconds / 1e6,
                static_cast<double>(result.positions) / result.seconds, result.seconds);
    if (backend.planning_threads() > 0) {
      std::printf(", with the feeding thread %.0f%% busy",
                  100 * result.feeding_seconds / result.seconds);
    }
    std::puts("");
    std::fflush(stdout);
  }

  DeviceOptions devices_;
  EffortOption effort_;
  NetworkOption network_;
  std::int64_t seconds_ = 3;
  std::string instruction_set_;
  std::int64_t streams_ = GpuOptions{}.streams;
  std::int64_t warps_ = GpuOptions{}.warps_per_multiprocessor;
  std::int64_t slice_nodes_ = GpuOptions{}.slice_nodes;
};

}  // namespace

std::unique_ptr<Command> make_bench() { return std::make_unique<Bench>(); }

}  // namespace warpmate::cli
