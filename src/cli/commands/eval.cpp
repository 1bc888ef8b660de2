#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "cli/options/options.hpp"
#include "cli/terminal/log.hpp"
#include "cli/terminal/monitor.hpp"

namespace warpmate::cli {
namespace {

void summarise(const Totals& totals, const Stopwatch& stopwatch) {
  const std::string nodes = totals.nodes > 0 ? ", " + stopwatch.rate(totals.nodes, "nodes") : "";
  const std::string invalid =
      totals.invalid > 0 ? "; " + count_of(totals.invalid, "invalid line") : "";
  log(LogLevel::Info,
      fmt::format("Evaluated {} in {} ({}{}){}", count_of(totals.positions, "position"),
                  duration_text(stopwatch.seconds()), stopwatch.rate(totals.positions, "positions"),
                  nodes, invalid));
}

class Evaluate final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"eval",
            "Score positions, and give the best line of each",
            {"warpmate eval positions.fen", "warpmate eval suite.epd --nodes 100000 --jsonl",
             "echo '4k3/8/8/8/8/8/8/R3K3 w Q - 0 1' | warpmate eval - --nodes 0"}};
  }

  void declare(Arguments& arguments) override {
    arguments.inputs("POSITIONS", "FEN or EPD files (also packed), folders, or -",
                     job_.inputs.paths);
    const std::string help = fmt::format(
        "Nodes a position (default {}); 0 gives the network's static score", with_commas(nodes_));
    arguments.number({"--nodes", "N", help}, {0, kMaxNodes}, nodes_);
    arguments.flag("--jsonl", "Print one JSON object for each position", job_.jsonl);
    declare_encoding(arguments, job_.inputs.encoding);
    network_.declare(arguments);
    devices_.declare(arguments);
  }

  ExitCode run(const std::stop_token& stop) override {
    job_.nodes = static_cast<std::uint32_t>(nodes_);
    job_.network = network_.load();
    job_.inputs.other_paths = {network_.path};
    Monitor monitor("position", true);
    const Totals totals = run_job(job_, devices_.choice(), monitor, stop);
    monitor.close();
    summarise(totals, monitor.stopwatch());
    return totals.invalid > 0 ? ExitCode::Findings : ExitCode::Done;
  }

 private:
  EvaluateJob job_;
  std::int64_t nodes_ = EvaluateJob{}.nodes;
  NetworkOption network_;
  DeviceOptions devices_;
};

}  // namespace

std::unique_ptr<Command> make_eval() { return std::make_unique<Evaluate>(); }

}  // namespace warpmate::cli
