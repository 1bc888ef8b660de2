#include <algorithm>

#include "commands.hpp"
#include "log.hpp"
#include "monitor.hpp"
#include "options.hpp"
#include "report/effort.hpp"

namespace warpmate::cli {
namespace {

void summarise(const Totals& totals, const Stopwatch& stopwatch) {
  const auto marked = [&](Judgement judgement) {
    return totals.judgements[static_cast<std::size_t>(judgement)];
  };
  log(LogLevel::Info, std::string("Annotated ") + count_of(totals.valid(), "game") + ": " +
                          count_of(marked(Judgement::Inaccuracy), "inaccuracy", "inaccuracies") +
                          ", " + count_of(marked(Judgement::Mistake), "mistake") + ", " +
                          count_of(marked(Judgement::Blunder), "blunder"));
  if (totals.valid() < totals.games) {
    log(LogLevel::Info, std::string("Copied unchanged: ") + with_commas(totals.invalid) +
                            " invalid, " + with_commas(totals.skipped) + " of other variants");
  }
  log(LogLevel::Info, std::string("Searched ") + count_of(totals.positions, "position") + " in " +
                          duration_text(stopwatch.seconds()) + " (" +
                          stopwatch.rate(totals.positions, "positions") + ", " +
                          stopwatch.rate(totals.nodes, "nodes") + ")");
}

class Annotate final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"annotate",
            "Add evals, error marks and better lines to games",
            {"warpmate annotate games.pgn -o annotated.pgn",
             "warpmate annotate month.pgn.zst --effort fast -o annotated.pgn.zst",
             "warpmate annotate club/ --encoding windows-1252 --nodes 5000 > club.pgn"}};
  }

  void declare(Arguments& arguments) override {
    std::vector<std::string> efforts;
    std::string effort_help = "Nodes a position:";
    for (const Effort& effort : kEfforts) {
      efforts.emplace_back(effort.name);
      effort_help.append(" ").append(effort.name).append(" ").append(with_commas(effort.nodes));
      effort_help.append(effort.nodes == nodes_ ? " (default)," : ",");
    }
    effort_help.pop_back();
    arguments.inputs("INPUT", "PGN files (also .zst, .gz), folders, or - for standard input",
                     job_.inputs.paths);
    arguments.text({"-o,--output", "FILE", "Write here; .zst or .gz compresses"}, job_.output);
    arguments.choice({"--effort", "NAME", effort_help}, efforts, effort_);
    arguments.number({"--nodes", "N", "Nodes a position, instead of --effort"}, {1, kMaxNodes},
                     nodes_);
    arguments.exclude("--effort", "--nodes");
    declare_strict(arguments, strict_);
    declare_encoding(arguments, job_.inputs.encoding);
    devices_.declare(arguments);
  }

  ExitCode run(const std::stop_token& stop) override {
    const auto* const effort = std::ranges::find(kEfforts, effort_, &Effort::name);
    job_.settings.nodes =
        effort != kEfforts.end() ? effort->nodes : static_cast<std::uint32_t>(nodes_);
    Monitor monitor("game", job_.output == "-");
    const Totals totals = run_job(job_, devices_.choice(), monitor, stop);
    monitor.close();
    summarise(totals, monitor.stopwatch());
    return strict_ && totals.has_diagnostics() ? ExitCode::Findings : ExitCode::Done;
  }

 private:
  AnnotateJob job_;
  std::string effort_;
  std::int64_t nodes_ = kStandardNodes;
  bool strict_ = false;
  DeviceOptions devices_;
};

}  // namespace

std::unique_ptr<Command> make_annotate() { return std::make_unique<Annotate>(); }

}  // namespace warpmate::cli
