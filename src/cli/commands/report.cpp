#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "cli/job_command.hpp"
#include "cli/options/game_options.hpp"
#include "cli/options/options.hpp"
#include "cli/terminal/log.hpp"
#include "cli/terminal/monitor.hpp"
#include "cli/terminal/summaries.hpp"

namespace warpmate::cli {
namespace {

class Report final : public JobCommand {
 public:
  [[nodiscard]] Description describe() const override {
    return {"report",
            "Make tables and a web page from the evals that games already have",
            {"warpmate report annotated.pgn --html report.html",
             "warpmate report lichess.pgn.zst --games games.csv --moves moves.csv.zst"}};
  }

  void declare(Arguments& arguments) override {
    declare_strict(arguments, strict_);
    declare_threads(arguments, devices_.threads);
    declare_tables(arguments, job_.outputs, Searches::No);
    games_.declare(arguments, "ANNOTATED", "PGN", job_.outputs);
  }

  Totals run_job(const InMemory& memory, Observer& observer, const std::stop_token& stop) override {
    job_.inputs = games_.inputs();
    memory.apply_to(job_.inputs, job_.outputs);
    if (!job_.outputs.has_tables()) job_.outputs.paths[GamesStream] = io::kStandardStream;
    require_tables_for_options(job_.outputs);
    return warpmate::run_job(job_, devices_.choice().threads(), observer, stop);
  }

  ExitCode run(const std::stop_token& stop) override {
    Monitor monitor("game", true);
    const Totals totals = run_job({}, monitor, stop);
    monitor.close();
    log(LogLevel::Info, fmt::format("Reported on {} in {}", count_of(totals.valid(), "game"),
                                    duration_text(monitor.stopwatch().seconds())));
    if (totals.rated_games < totals.valid()) {
      log(LogLevel::Warning, count_of(totals.valid() - totals.rated_games, "game") +
                                 " without evals; `warpmate annotate --keep-evals` adds them");
    }
    if (!job_.outputs.student.empty()) summarise_student(totals, job_.outputs.student);
    summarise_other_games(totals, "Without rows");
    return strict_ && totals.has_diagnostics() ? ExitCode::FaultsFound : ExitCode::Done;
  }

 private:
  ReportJob job_;
  GameOptions games_;
  bool strict_ = false;
  DeviceOptions devices_;
};

}  // namespace

std::unique_ptr<Command> make_report() { return std::make_unique<Report>(); }

}  // namespace warpmate::cli
