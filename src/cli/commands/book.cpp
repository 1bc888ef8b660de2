#include <fmt/core.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/options/game_options.hpp"
#include "cli/options/options.hpp"
#include "cli/terminal/log.hpp"
#include "cli/terminal/monitor.hpp"
#include "cli/terminal/summaries.hpp"
#include "pgn/limits.hpp"

namespace warpmate::cli {
namespace {

class Book final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"book",
            "Build an opening tree from games, as a table or a Polyglot book",
            {"warpmate book masters.pgn.zst --min-games 5 -o masters.bin",
             "warpmate book twic/ --exact-player 'Gukesh D' --colour black -o repertoire.csv"}};
  }

  void declare(Arguments& arguments) override {
    arguments.text({"-o,--output", "FILE",
                    "Write a table (.csv or .jsonl) or a Polyglot book (.bin). Without this\n"
                    "option, CSV goes to standard output"},
                   job_.outputs.paths[MainStream]);
    arguments.number(
        {"--plies", "N", fmt::format("Count the first N plies of each game (default: {})", plies_)},
        {1, pgn::kMaxPlies}, plies_);
    arguments.flag("--variations", "Also count the moves in variations, as in a repertoire file",
                   job_.counts_variations);
    arguments.number(
        {"--min-games", "N", "Leave out moves that occur in fewer than N games (default: 1)"},
        {1, UINT32_MAX}, min_games_);
    arguments.number(
        {"--max-memory", "MIB",
         fmt::format("Stop with an error if the tree needs more memory (default: {} MiB)",
                     mebibytes_)},
        {1, 1 << 24}, mebibytes_);
    declare_strict(arguments, strict_);
    declare_threads(arguments, devices_.threads);
    games_.declare(arguments, "INPUT", "PGN", job_.outputs);
  }

  ExitCode run(const std::stop_token& stop) override {
    job_.inputs = games_.inputs();
    job_.plies = plies_;
    job_.min_games = static_cast<std::uint32_t>(min_games_);
    job_.mebibytes = mebibytes_;
    Monitor monitor("game", std::ranges::count(job_.outputs.paths, "-") > 0);
    const Totals totals = run_job(job_, devices_.choice().threads(), monitor, stop);
    monitor.close();
    log(LogLevel::Info, fmt::format("Wrote {} from {} in {}", count_of(totals.tree_moves, "move"),
                                    count_of(totals.valid(), "game"),
                                    duration_text(monitor.stopwatch().seconds())));
    summarise_other_games(totals, "Not in the tree");
    return strict_ && totals.has_diagnostics() ? ExitCode::FaultsFound : ExitCode::Done;
  }

 private:
  OpeningTreeJob job_;
  GameOptions games_;
  std::int64_t plies_ = static_cast<std::int64_t>(OpeningTreeJob{}.plies);
  std::int64_t min_games_ = OpeningTreeJob{}.min_games;
  std::int64_t mebibytes_ = static_cast<std::int64_t>(OpeningTreeJob{}.mebibytes);
  bool strict_ = false;
  DeviceOptions devices_;
};

}  // namespace

std::unique_ptr<Command> make_book() { return std::make_unique<Book>(); }

}  // namespace warpmate::cli
