#include "jobs/perft/perft.hpp"

#include <fmt/format.h>

#include <limits>

#include "cli/commands/commands.hpp"
#include "cli/options/checkpoint_options.hpp"
#include "cli/options/options.hpp"
#include "cli/terminal/figures.hpp"
#include "cli/terminal/log.hpp"

namespace warpmate::cli {
namespace {

/// Shows a perft job on standard error.
class PerftMonitor final : public PerftObserver {
 public:
  PerftMonitor() = default;
  PerftMonitor(const PerftMonitor&) = delete;
  PerftMonitor& operator=(const PerftMonitor&) = delete;
  ~PerftMonitor() override { set_status(""); }

  void on_message(Level level, const std::string& line) override {
    constexpr std::array kLevels{LogLevel::Detail, LogLevel::Info, LogLevel::Warning,
                                 LogLevel::Error};
    log(kLevels.at(static_cast<std::size_t>(level)), line);
  }

  void on_rows_without_count(std::uint64_t rows) override {
    log(LogLevel::Warning, count_of(rows, "position") + " without a count to check");
  }

  void on_progress(double share, double seconds) override {
    if (shows_status()) set_status(share > 0 ? progress_text(share, seconds) : "Counting");
  }

  void on_output() override { set_status(""); }

  void on_end(const PerftTotals& totals) override {
    const std::string time = duration_text(stopwatch_.seconds());
    std::string line = "Counted in " + time;
    if (totals.kind == PerftTotals::Kind::Written) {
      line = fmt::format("Wrote {} in {}", count_of(totals.done, "position"), time);
    } else if (totals.kind == PerftTotals::Kind::Checked) {
      line = fmt::format("Checked {} in {}: {} wrong", count_of(totals.done, "count"), time,
                         with_commas(totals.wrong));
      if (totals.invalid_rows > 0) line += ", " + count_of(totals.invalid_rows, "invalid row");
    }
    log(LogLevel::Info, line);
  }

 private:
  Stopwatch stopwatch_;
};

class Perft final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"perft",
            "Count legal move sequences, and find bugs in a move generator",
            {"warpmate perft --depth 7",
             "warpmate perft --fen '4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1' --depth 4 --divide",
             "warpmate perft --suite standard.epd --max-depth 5 --engine ./my-engine",
             "warpmate perft --suite games.pgn --depth 4 -o new.epd"}};
  }

  void declare(Arguments& arguments) override {
    constexpr std::int64_t kAny = std::numeric_limits<std::int64_t>::max();
    arguments.text({"--fen", "FEN",
                    "Count from this FEN, or from startpos (default). Moves may follow, as\n"
                    "in 'startpos moves e2e4 e7e5'"},
                   job_.fen);
    arguments.number({"--depth", "N",
                      "Count sequences of N plies. With --suite, write a new suite that has\n"
                      "the counts up to this depth"},
                     {0, kMaxPerftDepth}, job_.depth);
    arguments.flag("--divide", "Also print the count after each first move", job_.divide);
    arguments.flag("--stats",
                   "Also count captures, checks, mates and so on. This runs on the CPU,\n"
                   "and is much slower",
                   job_.statistics);
    arguments.texts({"--suite", "FILE...",
                     "Check the counts in these suites. With --depth, make a suite from\n"
                     "these FEN or PGN files instead"},
                    job_.suites);
    arguments.number({"--max-depth", "N", "Skip the counts that are deeper than N plies"},
                     {0, kAny}, job_.max_depth);
    arguments.number({"--max-nodes", "N", "Skip the counts of a suite that are larger than N"},
                     {0, kAny}, job_.max_nodes);
    arguments.number(
        {"--every", "N", "When making a suite from games, take about one position in N"}, {1, kAny},
        job_.every);
    arguments.flag("--jsonl", "Print one JSON object for each position and depth", job_.jsonl);
    arguments.text({"-o,--output", "FILE", "Write to this file instead of standard output"},
                   job_.output);
    declare_encoding(arguments, job_.encoding);
    arguments.text({"--engine", "PROGRAM",
                    "Test this UCI engine, which must answer `go perft N` or `perft N`"},
                   engine_.program);
    engine_.declare(arguments, {"--engine"});
    declare_settings(arguments, job_.settings);
    for (const char* name : {"--max-nodes", "--every", "--encoding"})
      arguments.need(name, {"--suite"});
    arguments.need("--max-depth", {"--suite", "--engine", "--jsonl"});
    arguments.exclude("--fen", "--suite");
    arguments.exclude("--divide", "--stats");
    for (const char* single : {"--divide", "--stats"}) {
      for (const char* bulk : {"--suite", "--engine", "--jsonl"}) arguments.exclude(single, bulk);
    }
  }

  ExitCode run(const std::stop_token& stop) override {
    if (!engine_.program.empty()) job_.engine = engine_.settings();
    job_.settings.leaves = named(supported_leaf_code(), instruction_set_);
    PerftMonitor monitor;
    const PerftTotals totals = run_job(job_, devices_.choice(), monitor, stop);
    return totals.wrong + totals.invalid_rows > 0 ? ExitCode::FaultsFound : ExitCode::Done;
  }

 private:
  void declare_settings(Arguments& arguments, PerftSettings& settings) {
    devices_.declare(arguments);
    arguments.number({"--hash", "MB",
                      "Limit each device's hash table to this size (default: 1024). With 0,\n"
                      "no transposition is reused"},
                     {0, std::int64_t{1} << 24}, settings.hash_megabytes);
    declare_instruction_set(arguments, instruction_set_);
    declare_restart(arguments, settings.restarts, settings.resumes);
    arguments.text(
        {"--checkpoint", "FILE", "Save checkpoints in this file (default: perft-ID.checkpoint)"},
        settings.checkpoint);
    arguments.number(
        {"--checkpoint-seconds", "S", "Save a checkpoint every S seconds (default: 30)"},
        {0, 86'400}, settings.checkpoint_seconds);
  }

  PerftJob job_;
  EngineOptions engine_;
  DeviceOptions devices_;
  std::string instruction_set_;
};

}  // namespace

std::unique_ptr<Command> make_perft() { return std::make_unique<Perft>(); }

}  // namespace warpmate::cli
