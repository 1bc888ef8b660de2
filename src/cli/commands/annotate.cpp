#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "analysis/syzygy/tablebases.hpp"
#include "cli/commands/commands.hpp"
#include "cli/job_command.hpp"
#include "cli/options/checkpoint_options.hpp"
#include "cli/options/effort_option.hpp"
#include "cli/options/game_options.hpp"
#include "cli/options/lines_option.hpp"
#include "cli/options/options.hpp"
#include "cli/terminal/log.hpp"
#include "cli/terminal/monitor.hpp"
#include "cli/terminal/summaries.hpp"
#include "jobs/shards.hpp"

namespace warpmate::cli {
namespace {

void summarise(const Totals& totals, const std::string& student, const Stopwatch& stopwatch) {
  summarise_notes(totals, student);
  const std::string searched = count_of(totals.positions - totals.kept_evals, "position");
  const std::string work =
      totals.kept_evals == 0
          ? "Searched " + searched
          : fmt::format("Kept the evals of {}, and searched {} without one and the moves to mark,",
                        count_of(totals.kept_evals, "position"), searched);
  log(LogLevel::Info, fmt::format("{} in {} ({}, {})", work, duration_text(stopwatch.seconds()),
                                  stopwatch.rate(totals.positions, "positions"),
                                  stopwatch.rate(totals.nodes, "nodes")));
}

class Annotate final : public JobCommand {
 public:
  [[nodiscard]] Description describe() const override {
    return {"annotate",
            "Add evals, error marks and better lines to games",
            {"warpmate annotate games.pgn -o annotated.pgn --html report.html",
             "warpmate annotate month.pgn.zst --effort fast -o annotated.pgn.zst",
             "warpmate annotate club/ --encoding windows-1252 --nodes 5000 > club.pgn",
             "warpmate annotate match.pgn --verify-with stockfish"}};
  }

  void declare(Arguments& arguments) override {
    pgn_.declare(arguments, job_.outputs);
    effort_.declare(arguments);
    lines_.declare(arguments);
    arguments.flag("--keep-evals",
                   "Keep the evals that the games already have. Search only the positions\n"
                   "that have none, and those around an error",
                   job_.keeps_evals);
    network_.declare(arguments);
    arguments.flag("--no-book",
                   "Search the opening instead of using the built-in book's evals, and\n"
                   "excuse no move as opening theory",
                   has_no_book_);
    declare_syzygy(arguments, job_.syzygy);
    games_.declare_strip(arguments);
    arguments.exclude("--keep-evals", "--strip");
    declare_strict(arguments, strict_);
    devices_.declare(arguments);
    declare_tables(arguments, job_.outputs, Searches::Yes);
    declare_long_jobs(arguments);
    declare_engine(arguments);
    games_.declare(arguments, "INPUT", "PGN", job_.outputs);
  }

  Totals run_job(const InMemory& memory, Observer& observer, const std::stop_token& stop) override {
    job_.effort = effort_.effort();
    // A student's page has puzzles too, and `merge` may be asked for one.
    const bool may_have_page = !job_.outputs.paths[PageStream].empty() || shard_ != "none";
    job_.settings.finds_puzzles = !job_.outputs.paths[PuzzlesStream].empty() ||
                                  (!job_.outputs.student.empty() && may_have_page);
    job_.settings.uses_book = !has_no_book_;
    job_.settings.lines = lines_.count();
    job_.networks = network_.load(job_.effort.uses_large_network && engine_.program.empty());
    job_.inputs = games_.inputs();
    memory.apply_to(job_.inputs, job_.outputs);
    std::vector<std::string>& others = job_.inputs.other_paths;
    others.insert(others.end(), {network_.path(), engine_.program, verifier_});
    std::ranges::copy(table_files(job_.syzygy), std::back_inserter(others));
    job_.resume = checkpoints_.options();
    pgn_.apply(job_.outputs);
    if (shard_ != "none") apply_shard(shard_, job_);
    refuse_idle_options();
    if (!engine_.program.empty() || !verifier_.empty()) choose_engine();
    return warpmate::run_job(job_, devices_.choice(), observer, stop);
  }

  ExitCode run(const std::stop_token& stop) override {
    pgn_.apply(job_.outputs);
    Monitor monitor("game", std::ranges::count(job_.outputs.paths, "-") > 0);
    if (effort_.effort().name == kStandard.name && engine_.program.empty()) {
      monitor.advise_if_long(
          "For statistics over many games, --effort bulk --restart is about eight times as fast");
    }
    const Totals totals = run_job({}, monitor, stop);
    monitor.close();
    summarise(totals, job_.outputs.student, monitor.stopwatch());
    return strict_ && totals.has_diagnostics() ? ExitCode::FaultsFound : ExitCode::Done;
  }

 private:
  void declare_long_jobs(Arguments& arguments) {
    arguments.begin_group("Long jobs");
    checkpoints_.declare(arguments);
    arguments.text({"--shard", "I/N|auto",
                    "Annotate every Nth game, starting at game I (counted from 0), and\n"
                    "write a part for `merge`. auto takes I and N from MPI or Slurm"},
                   shard_);
    arguments.flag("--cross-check",
                   "Repeat 1 in 200 of each GPU's searches on the CPU, and stop if a\n"
                   "result differs",
                   job_.cross_checks);
  }

  void declare_engine(Arguments& arguments) {
    arguments.begin_group("Other engines");
    arguments.text({"--engine", "PROGRAM", "Let this UCI engine do all the searching"},
                   engine_.program);
    arguments.text(
        {"--verify-with", "PROGRAM", "Let this UCI engine check the moves that look like errors"},
        verifier_);
    arguments.number({"--verify-nodes", "N",
                      "Give that engine N nodes per position (default: 56,000 at standard)"},
                     {1, kMaxNodes}, verifier_nodes_);
    engine_.declare_with_limits(arguments, {"--engine", "--verify-with"});
    arguments.need("--verify-nodes", {"--verify-with"});
    arguments.exclude("--verify-nodes", "--engine-depth");
    arguments.exclude("--verify-nodes", "--engine-movetime");
    arguments.exclude("--engine", "--verify-with");
    arguments.exclude("--engine", "--net");
  }

  void refuse_idle_options() const {
    if (!engine_.program.empty()) devices_.refuse_gpus();
    if (job_.cross_checks && (devices_.device == "cpu" || !engine_.program.empty()))
      throw std::invalid_argument(
          "--cross-check needs a GPU, so neither --device cpu nor --engine");
    // A shard keeps the rest in its part, for `merge`.
    if (job_.shard) return;
    require_tables_for_options(job_.outputs);
    if (job_.settings.lines > 0 &&
        !job_.outputs.has_any({MovesStream, CandidatesStream, PlayersStream}))
      throw std::invalid_argument("--lines needs --moves, --candidates or --players");
  }

  void choose_engine() {
    job_.engine_verifies = !verifier_.empty();
    if (job_.engine_verifies) engine_.program = verifier_;
    job_.engine = engine_.backend(devices_.choice().threads());
    job_.engine->ranks_moves = !job_.engine_verifies && job_.settings.lines > 1;
    job_.settings.verifier_nodes = verifier_nodes_ > 0
                                       ? static_cast<std::uint32_t>(verifier_nodes_)
                                       : std::min(2 * job_.effort.engine_nodes, kMaxNodes);
  }

  AnnotateJob job_;
  GameOptions games_;
  PgnOptions pgn_;
  CheckpointOptions checkpoints_;
  std::string shard_ = "none";
  EffortOption effort_;
  bool strict_ = false;
  bool has_no_book_ = false;
  LinesOption lines_;
  NetworkOption network_;
  EngineOptions engine_;
  std::string verifier_;
  std::int64_t verifier_nodes_ = 0;
  DeviceOptions devices_;
};

}  // namespace

std::unique_ptr<Command> make_annotate() { return std::make_unique<Annotate>(); }

}  // namespace warpmate::cli
