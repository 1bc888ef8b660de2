#include "commands.hpp"
#include "log.hpp"
#include "monitor.hpp"
#include "options.hpp"

namespace warpmate::cli {
namespace {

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
    arguments.inputs("INPUT", "PGN, FEN or EPD files (also .zst, .gz), folders, or -",
                     job_.inputs.paths);
    arguments.flag("--jsonl", "Print one JSON object for each game or position", job_.jsonl);
    declare_strict(arguments, strict_);
    declare_encoding(arguments, job_.inputs.encoding);
    declare_threads(arguments, devices_.threads);
  }

  ExitCode run(const std::stop_token& stop) override {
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
  bool strict_ = false;
  DeviceOptions devices_;
};

}  // namespace

std::unique_ptr<Command> make_validate() { return std::make_unique<Validate>(); }

}  // namespace warpmate::cli
