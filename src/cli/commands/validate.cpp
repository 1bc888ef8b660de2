#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/options/game_options.hpp"
#include "cli/options/options.hpp"
#include "cli/terminal/log.hpp"
#include "cli/terminal/monitor.hpp"
#include "cli/terminal/summaries.hpp"

namespace warpmate::cli {
namespace {

/// "Endings: 3 checkmate, 1 time", unless every count is 0.
template <typename Kind>
void list_counts(std::string_view heading, std::span<const std::uint64_t> counts) {
  std::vector<std::string> items;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] == 0) continue;
    items.push_back(fmt::format("{} {}", with_commas(counts[i]), name_of(static_cast<Kind>(i))));
    std::ranges::replace(items.back(), '_', ' ');
  }
  if (!items.empty()) log(LogLevel::Info, fmt::format("{}: {}", heading, fmt::join(items, ", ")));
}

void summarise_validation(const Totals& totals, const Stopwatch& stopwatch) {
  const std::uint64_t games = totals.games - totals.position_lines;
  std::vector<std::string> read;
  if (games > 0 || totals.position_lines == 0) {
    read.push_back(
        fmt::format("{} ({})", count_of(games, "game"), count_of(totals.plies, "ply", "plies")));
  }
  if (totals.position_lines > 0) read.push_back(count_of(totals.position_lines, "position"));
  log(LogLevel::Info,
      fmt::format("Checked {} in {}: {} ok, {} invalid, {} skipped, {}", fmt::join(read, " and "),
                  duration_text(stopwatch.seconds()), with_commas(totals.valid()),
                  with_commas(totals.invalid), with_commas(totals.skipped),
                  count_of(totals.warnings, "warning")));
  summarise_other_games(totals, "");
  list_counts<pgn::Code>("Diagnostics", totals.codes);
  list_counts<Outcome>("Endings", totals.outcomes);
}

class Validate final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"validate",
            "Check every move of games, or every line of FEN or EPD files",
            {"warpmate validate games.pgn.zst", "warpmate validate --strict club/ suite.epd",
             "warpmate validate --jsonl games.pgn > games.jsonl"}};
  }

  void declare(Arguments& arguments) override {
    arguments.flag("--jsonl", "Print one JSON object for each game or position", job_.jsonl);
    declare_strict(arguments, strict_);
    declare_threads(arguments, devices_.threads);
    games_.declare(arguments, "INPUT", "PGN, FEN or EPD", job_.outputs);
  }

  ExitCode run(const std::stop_token& stop) override {
    job_.inputs = games_.inputs();
    job_.errors_only = !is_logged(LogLevel::Warning);
    Monitor monitor("game", true);
    const Totals totals = run_job(job_, devices_.choice().threads(), monitor, stop);
    monitor.close();
    summarise_validation(totals, monitor.stopwatch());
    const bool found = strict_ ? totals.has_diagnostics() : totals.invalid > 0;
    return found ? ExitCode::FaultsFound : ExitCode::Done;
  }

 private:
  ValidateJob job_;
  GameOptions games_;
  bool strict_ = false;
  DeviceOptions devices_;
};

}  // namespace

std::unique_ptr<Command> make_validate() { return std::make_unique<Validate>(); }

}  // namespace warpmate::cli
