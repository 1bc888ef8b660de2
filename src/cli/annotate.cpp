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
             "warpmate annotate club/ --encoding windows-1252 --nodes 5000 > club.pgn",
             "warpmate annotate match.pgn --verify-with stockfish --engine-scale 140"}};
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
    arguments.flag("--keep-evals", "Trust the [%eval] comments that are there", job_.keeps_evals);
    network_.declare(arguments);
    declare_engine(arguments);
    declare_strict(arguments, strict_);
    declare_encoding(arguments, job_.inputs.encoding);
    devices_.declare(arguments);
  }

  ExitCode run(const std::stop_token& stop) override {
    const auto* const effort = std::ranges::find(kEfforts, effort_, &Effort::name);
    job_.settings.nodes =
        effort != kEfforts.end() ? effort->nodes : static_cast<std::uint32_t>(nodes_);
    job_.network = network_.load();
    if (!engine_.program.empty() || !verifier_.empty()) {
      choose_engine();
    } else if (!engine_.options.empty()) {
      throw std::invalid_argument("--engine-option needs --engine or --verify-with");
    }
    Monitor monitor("game", job_.output == "-");
    const Totals totals = run_job(job_, devices_.choice(), monitor, stop);
    monitor.close();
    summarise(totals, monitor.stopwatch());
    return strict_ && totals.has_diagnostics() ? ExitCode::Findings : ExitCode::Done;
  }

 private:
  void declare_engine(Arguments& arguments) {
    arguments.text({"--engine", "PROGRAM", "Search with this UCI engine instead"}, engine_.program);
    arguments.text({"--verify-with", "PROGRAM", "Let this UCI engine look again at doubtful moves"},
                   verifier_);
    arguments.number({"--verify-nodes", "N", "Its nodes a position (default: twice ours)"},
                     {1, kMaxNodes}, verifier_nodes_);
    arguments.number({"--engine-scale", "PERCENT", "Its pawn, against Lichess's (default: 100)"},
                     {10, 1000}, engine_scale_);
    engine_.declare(arguments);
    arguments.exclude("--engine", "--verify-with");
    arguments.exclude("--engine", "--net");
  }

  void choose_engine() {
    job_.engine_verifies = !verifier_.empty();
    if (job_.engine_verifies) engine_.program = verifier_;
    job_.engine = {engine_.settings(), devices_.choice().threads(),
                   static_cast<int>(engine_scale_)};
    job_.settings.verifier_nodes = verifier_nodes_ > 0
                                       ? static_cast<std::uint32_t>(verifier_nodes_)
                                       : std::min(2 * job_.settings.nodes, kMaxNodes);
  }

  AnnotateJob job_;
  std::string effort_;
  std::int64_t nodes_ = kStandardNodes;
  bool strict_ = false;
  NetworkOption network_;
  EngineOptions engine_;
  std::string verifier_;
  std::int64_t verifier_nodes_ = 0;
  std::int64_t engine_scale_ = 100;
  DeviceOptions devices_;
};

}  // namespace

std::unique_ptr<Command> make_annotate() { return std::make_unique<Annotate>(); }

}  // namespace warpmate::cli
