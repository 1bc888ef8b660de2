#include "commands.hpp"
#include "game_options.hpp"
#include "log.hpp"
#include "monitor.hpp"
#include "options.hpp"
#include "summaries.hpp"

namespace warpmate::cli {
namespace {

/// "Endings: 3 checkmate, 1 time", unless every count is 0.
template <typename Kind>
void list_counts(std::string heading, std::span<const std::uint64_t> counts) {
  std::string list;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0)
      list.append(list.empty() ? ": " : ", ")
          .append(with_commas(counts[i]))
          .append(" ")
          .append(name_of(static_cast<Kind>(i)));
  }
  std::ranges::replace(list, '_', ' ');
  if (!list.empty()) log(LogLevel::Info, heading.append(list));
}

void summarise(const Totals& totals, const Stopwatch& stopwatch) {
  const std::uint64_t games = totals.games - totals.position_lines;
  std::string read;
  if (games > 0 || totals.position_lines == 0) {
    read = count_of(games, "game") + " (" + count_of(totals.plies, "ply", "plies") + ")";
  }
  if (totals.position_lines > 0) {
    read.append(read.empty() ? "" : " and ").append(count_of(totals.position_lines, "position"));
  }
  log(LogLevel::Info, std::string("Checked ") + read + " in " + duration_text(stopwatch.seconds()) +
                          ": " + with_commas(totals.valid()) + " ok, " +
                          with_commas(totals.invalid) + " invalid, " + with_commas(totals.skipped) +
                          " skipped, " + count_of(totals.warnings, "warning"));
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
    games_.declare(arguments, "INPUT", "PGN, FEN or EPD");
  }

  ExitCode run(const std::stop_token& stop) override {
    job_.inputs = games_.inputs();
    job_.errors_only = !is_logged(LogLevel::Warning);
    Monitor monitor("game", true);
    const Totals totals = run_job(job_, devices_.choice().threads(), monitor, stop);
    monitor.close();
    summarise(totals, monitor.stopwatch());
    const bool found = strict_ ? totals.has_diagnostics() : totals.invalid > 0;
    return found ? ExitCode::Findings : ExitCode::Done;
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
