#include <cstdio>
#include <string>

#include "commands.hpp"
#include "figures.hpp"
#include "options.hpp"
#include "warpmate/backend/cpu.hpp"
#include "warpmate/backend/cross_check.hpp"
#include "warpmate/engine/network_file.hpp"
#include "warpmate/perft/cross_check.hpp"

namespace warpmate::cli {
namespace {

class Selftest final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"selftest",
            "Check that every GPU and the CPU's vector code give the plain CPU code's results",
            {"warpmate selftest", "warpmate selftest --device cuda:0 --games 1000"}};
  }

  void declare(Arguments& arguments) override {
    constexpr std::int64_t kMostGames = 10'000;
    devices_.declare(arguments);
    arguments.number({"--games", "N", "Games whose positions are searched (default: 64)"},
                     {1, kMostGames}, games_);
    arguments.number({"--nodes", "N", "The largest budget of a search (default: 2000)"},
                     {1, kMaxNodes}, nodes_);
  }

  ExitCode run(const std::stop_token& stop) override {
    const DeviceChoice choice = devices_.choice();
    const std::vector<GpuInfo> gpus = choice.gpus();
    const Network& network = embedded_network();
    const std::vector<InstructionSet> sets = supported_instruction_sets();
    const std::unique_ptr<Backend> reference =
        make_cpu_backend(network, {.threads = choice.threads(), .instruction_set = sets.back()});
    const std::vector<PlayedGame> games = play_games(games_, *reference, stop);
    const Batch batch = trial_batch(games, static_cast<std::uint32_t>(nodes_));

    bool agrees = true;
    const auto check = [&](const std::unique_ptr<Backend>& tested) {
      agrees &= report(tested->name(), count_of(batch.jobs().size(), "search", "searches"),
                       cross_check(*tested, *reference, batch, stop));
    };
    for (const InstructionSet& set : sets) {
      // Odd slices make every search pause, at other nodes than the reference's.
      if (choice.allows_cpu()) check(make_cpu_backend(network, {choice.threads(), set, 101}));
    }
    for (const GpuInfo& gpu : gpus) check(make_gpu_backend(network, gpu, {.slice_nodes = 1009}));
    agrees &= check_perft(games, choice, stop);
    if (gpus.empty()) std::puts("No GPU was tested; see `warpmate devices`.");
    return agrees ? ExitCode::Done : ExitCode::Findings;
  }

 private:
  static bool check_perft(std::span<const PlayedGame> games, const DeviceChoice& choice,
                          const std::stop_token& stop) {
    constexpr std::size_t kPliesApart = 16;
    constexpr int kDepth = 4;
    constexpr std::size_t kHashBytes = 1 << 20;
    constexpr std::size_t kLevelBytes = 16 << 20;  // so little that levels are cut into parts
    std::vector<Position> positions = awkward_positions();
    for (const PlayedGame& game : games.first(std::min<std::size_t>(games.size(), 16))) {
      for (std::size_t i = 0; i < game.moves.size(); i += kPliesApart)
        positions.push_back(game.positions[i]);
    }
    bool agrees = true;
    const auto check = [&](const std::unique_ptr<PerftCounter>& tested, std::size_t hash_bytes) {
      agrees &= report(tested->name() + (hash_bytes > 0 ? ", perft with hash" : ", perft"),
                       count_of((kDepth + 1) * positions.size(), "count"),
                       cross_check(*tested, positions, kDepth, stop));
    };
    for (const LeafCode& leaves : supported_leaf_code()) {
      if (choice.allows_cpu()) check(make_cpu_counter({1, kHashBytes, leaves}), kHashBytes);
    }
    for (const GpuInfo& gpu : choice.gpus()) {
      for (const std::size_t bytes : {std::size_t{0}, kHashBytes}) {
        check(make_gpu_counter(gpu, {bytes, kLevelBytes}), bytes);
      }
    }
    return agrees;
  }

  static bool report(const std::string& name, const std::string& trials,
                     const std::vector<std::string>& differences) {
    constexpr std::size_t kMostShown = 5;
    std::printf("%s: %s, %s of %s differ\n", name.c_str(), differences.empty() ? "ok" : "FAILED",
                with_commas(differences.size()).c_str(), trials.c_str());
    for (std::size_t i = 0; i < std::min(differences.size(), kMostShown); ++i) {
      std::printf("  %s\n", differences[i].c_str());
    }
    std::fflush(stdout);
    return differences.empty();
  }

  DeviceOptions devices_;
  std::int64_t games_ = 64;
  std::int64_t nodes_ = 2000;
};

}  // namespace

std::unique_ptr<Command> make_selftest() { return std::make_unique<Selftest>(); }

}  // namespace warpmate::cli
