#include <fmt/core.h>

#include "analysis/syzygy/tablebases.hpp"
#include "cli/commands/commands.hpp"
#include "cli/job_command.hpp"
#include "cli/options/checkpoint_options.hpp"
#include "cli/options/lines_option.hpp"
#include "cli/options/options.hpp"
#include "cli/terminal/log.hpp"
#include "cli/terminal/monitor.hpp"

namespace warpmate::cli {
namespace {

void summarise_evals(const Totals& totals, const Stopwatch& stopwatch) {
  const std::string nodes = totals.nodes > 0 ? ", " + stopwatch.rate(totals.nodes, "nodes") : "";
  const std::string invalid =
      totals.invalid > 0 ? "; " + count_of(totals.invalid, "invalid line") : "";
  log(LogLevel::Info,
      fmt::format("Evaluated {} in {} ({}{}){}", count_of(totals.valid(), "position"),
                  duration_text(stopwatch.seconds()), stopwatch.rate(totals.positions, "positions"),
                  nodes, invalid));
}

void summarise_test(const Totals& totals) {
  const std::uint64_t tests = totals.solved + totals.unsolved;
  log(LogLevel::Info,
      fmt::format("Solved {} of {}", with_commas(totals.solved), with_commas(tests)));
  if (tests < totals.valid()) {
    log(LogLevel::Warning, count_of(totals.valid() - tests, "position") +
                               " without a bm, am or dm to be tested against");
  }
}

class Evaluate final : public JobCommand {
 public:
  [[nodiscard]] Description describe() const override {
    return {"eval",
            "Score positions, and give the best line of each",
            {"warpmate eval positions.fen", "warpmate eval suite.epd --nodes 100000 --test",
             "warpmate eval positions.csv -o labels.csv.zst",
             "echo '4k3/8/8/8/8/8/8/R3K3 w Q - 0 1' | warpmate eval - --nodes 0"}};
  }

  void declare(Arguments& arguments) override {
    arguments.inputs("POSITIONS",
                     "Read FEN or EPD files, CSV files with a column named fen, folders, or\n"
                     "- for standard input",
                     job_.inputs.paths);
    const std::string help = fmt::format(
        "Search N nodes per position (default: {}). With 0, print the\n"
        "network's score without any search",
        with_commas(nodes_));
    arguments.number({"--nodes", "N", help}, {0, kMaxNodes}, nodes_);
    lines_.declare(arguments);
    arguments.flag("--jsonl", "Print one JSON object for each position", job_.jsonl);
    arguments.text({"-o,--output", "FILE",
                    "Write to this file instead of standard output. You can choose a format\n"
                    "with .csv or .jsonl, and compress it with .zst or .gz"},
                   job_.outputs.paths[MainStream]);
    arguments.flag("--test",
                   "Run a test suite: check each result against the EPD operations bm\n"
                   "(best move), am (avoid move) or dm (mate in so many moves)",
                   job_.tests);
    declare_encoding(arguments, job_.inputs.encoding);
    network_.declare(arguments);
    declare_syzygy(arguments, job_.syzygy);
    devices_.declare(arguments);
    arguments.begin_group("Long jobs");
    checkpoints_.declare(arguments);
    arguments.begin_group("Other engines");
    arguments.text({"--engine", "PROGRAM", "Let this UCI engine do all the searching"},
                   engine_.program);
    engine_.declare_with_limits(arguments, {"--engine"});
    arguments.exclude("--engine", "--net");
    arguments.begin_group("Options");
  }

  Totals run_job(const InMemory& memory, Observer& observer, const std::stop_token& stop) override {
    memory.apply_to(job_.inputs, job_.outputs);
    job_.line_sink = memory.line_sink;
    job_.nodes = static_cast<std::uint32_t>(nodes_);
    job_.lines = lines_.count();
    job_.networks = network_.load(/*wants_large=*/engine_.program.empty());
    std::vector<std::string>& others = job_.inputs.other_paths = table_files(job_.syzygy);
    others.insert(others.end(), {network_.path(), engine_.program});
    job_.resume = checkpoints_.options();
    if (!engine_.program.empty()) {
      devices_.refuse_gpus();
      job_.engine = engine_.backend(devices_.choice().threads());
      job_.engine->ranks_moves = job_.lines > 1;
    }
    return warpmate::run_job(job_, devices_.choice(), observer, stop);
  }

  ExitCode run(const std::stop_token& stop) override {
    Monitor monitor("position", job_.outputs.paths[MainStream] == io::kStandardStream);
    const Totals totals = run_job({}, monitor, stop);
    monitor.close();
    summarise_evals(totals, monitor.stopwatch());
    if (job_.tests) summarise_test(totals);
    return totals.invalid > 0 ? ExitCode::FaultsFound : ExitCode::Done;
  }

 private:
  EvaluateJob job_;
  std::int64_t nodes_ = EvaluateJob{}.nodes;
  LinesOption lines_;
  NetworkOption network_;
  DeviceOptions devices_;
  CheckpointOptions checkpoints_;
  EngineOptions engine_;
};

}  // namespace

std::unique_ptr<Command> make_eval() { return std::make_unique<Evaluate>(); }

}  // namespace warpmate::cli
