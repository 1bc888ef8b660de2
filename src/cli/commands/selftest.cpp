#include <fmt/core.h>

#include <cstdio>

#include "cli/commands/commands.hpp"
#include "cli/options/options.hpp"
#include "cli/terminal/figures.hpp"
#include "jobs/selftest.hpp"

namespace warpmate::cli {
namespace {

void print(const SelftestResult& result) {
  constexpr std::size_t kMostShown = 5;
  const std::vector<std::string>& differences = result.differences;
  fmt::print("{}: {}, {} of {} differ\n", result.name, differences.empty() ? "ok" : "FAILED",
             with_commas(differences.size()),
             result.is_perft ? count_of(result.trials, "count")
                             : count_of(result.trials, "search", "searches"));
  for (std::size_t i = 0; i < std::min(differences.size(), kMostShown); ++i)
    fmt::print("  {}\n", differences[i]);
  std::fflush(stdout);
}

class Selftest final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"selftest",
            "Check that every GPU and the CPU give identical results",
            {"warpmate selftest", "warpmate selftest --device cuda:0 --games 1000"}};
  }

  void declare(Arguments& arguments) override {
    constexpr std::int64_t kMostGames = 10'000;
    devices_.declare(arguments);
    arguments.number({"--games", "N", "Search the positions of N self-played games (default: 64)"},
                     {1, kMostGames}, games_);
    arguments.number({"--nodes", "N", "Give each search at most N nodes (default: 2000)"},
                     {1, kMaxNodes}, nodes_);
  }

  ExitCode run(const std::stop_token& stop) override {
    const DeviceChoice choice = devices_.choice();
    bool agrees = true;
    const auto report = [&](const SelftestResult& result) {
      agrees &= result.differences.empty();
      print(result);
    };
    run_job(SelftestJob{static_cast<std::size_t>(games_), static_cast<std::uint32_t>(nodes_)},
            choice, report, stop);
    if (choice.gpus().empty()) std::puts("No GPU was tested; see `warpmate devices`.");
    return agrees ? ExitCode::Done : ExitCode::FaultsFound;
  }

 private:
  DeviceOptions devices_;
  std::int64_t games_ = 64;
  std::int64_t nodes_ = 2000;
};

}  // namespace

std::unique_ptr<Command> make_selftest() { return std::make_unique<Selftest>(); }

}  // namespace warpmate::cli
