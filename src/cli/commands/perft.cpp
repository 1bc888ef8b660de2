#include <map>
#include <stdexcept>

#include "cli/commands/commands.hpp"
#include "cli/perft_suites.hpp"
#include "cli/terminal/figures.hpp"
#include "cli/terminal/log.hpp"
#include "io/file_check.hpp"
#include "io/output.hpp"
#include "perft/count_text.hpp"
#include "perft/suite_report.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate::cli {
namespace {

class Perft final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"perft",
            "Count move sequences, check suites of counts, and find an engine's move bug",
            {"warpmate perft --depth 7",
             "warpmate perft --fen '4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1' --depth 4 --divide",
             "warpmate perft --suite standard.epd --max-depth 5 --engine ./my-engine",
             "warpmate perft --suite games.pgn --depth 4 -o new.epd"}};
  }

  void declare(Arguments& arguments) override {
    constexpr std::int64_t kAny = std::numeric_limits<std::int64_t>::max();
    arguments.text({"--fen", "FEN", "The position (default: the standard start)"}, fen_);
    arguments.number({"--depth", "N", "Plies in each sequence; with --suite, write a new suite"},
                     {0, kMaxPerftDepth}, depth_);
    arguments.flag("--divide", "Also print the count after each first move", divide_);
    arguments.flag("--stats", "Also count captures, checks, mates and so on", statistics_);
    arguments.texts({"--suite", "FILE...", "Suites to check, or FENs or PGN to make one from"},
                    paths_);
    arguments.number({"--max-depth", "N", "Leave out a suite's deeper counts"}, {0, kAny},
                     max_depth_);
    arguments.number({"--max-nodes", "N", "Leave out a suite's larger counts"}, {0, kAny},
                     max_nodes_);
    arguments.number({"--every", "N", "Take about one in N of the positions of games"}, {1, kAny},
                     every_);
    arguments.flag("--jsonl", "Print one JSON object for each position and depth", jsonl_);
    arguments.text({"-o,--output", "FILE", "Where to write (default: standard output)"}, output_);
    declare_encoding(arguments, encoding_);
    arguments.text({"--engine", "PROGRAM", "Test this UCI engine through `go perft`"},
                   engine_.program);
    engine_.declare(arguments);
    job_.declare(arguments);
    arguments.exclude("--fen", "--suite");
    arguments.exclude("--divide", "--stats");
    for (const char* single : {"--divide", "--stats"}) {
      for (const char* bulk : {"--suite", "--engine", "--jsonl"}) arguments.exclude(single, bulk);
    }
  }

  ExitCode run(const std::stop_token& stop) override {
    if (paths_.empty() && depth_ < 0) throw std::invalid_argument("--depth or --suite is required");
    constexpr std::array<std::string_view, 4> kSuffixes{".epd", ".fen", ".perft", ".json"};
    paths_ = io::check_files({paths_,
                              kSuffixes,
                              {engine_.program},
                              {{"--output", output_}, {"--checkpoint", job_.checkpoint()}}});
    io::require_format("--output", output_, jsonl_ ? ".jsonl" : ".epd");
    io::Output output(output_);
    if (paths_.empty() && engine_.program.empty() && !jsonl_) {
      count_one(output, stop);
      return ExitCode::Done;
    }
    const SuiteRun run{job_, output, jsonl_, stop};
    std::vector<Suite> suites = read_suites(stop);
    if (!engine_.program.empty()) return run.check_engine(std::move(suites), engine_.settings());
    return depth_ >= 0 && !jsonl_ ? run.write(std::move(suites)) : run.check(suites);
  }

 private:
  [[nodiscard]] SuiteRow row_of_fen() const {
    SuiteRow row;
    row.line = 1;
    row.set_position(parse_fen(fen_ == "startpos" ? kStartFen : fen_));
    if (!row.error.empty()) throw std::invalid_argument(row.error);
    for (const FenWarning warning : row.warnings) {
      log(LogLevel::Warning, "warpmate: warning: " + std::string(warpmate::describe(warning)));
    }
    return row;
  }

  /// Each row comes with the depths that are to be counted.
  [[nodiscard]] std::vector<Suite> read_suites(const std::stop_token& stop) const {
    std::vector<Suite> suites;
    if (paths_.empty()) suites.push_back({"--fen", {row_of_fen()}});
    for (const std::string& path : paths_) {
      suites.push_back(read_suite(path, {encoding_, static_cast<std::size_t>(every_)}, stop));
    }
    std::uint64_t idle = 0;
    std::uint64_t busy = 0;
    for (Suite& suite : suites) {
      if (suite.rows.empty())
        log(LogLevel::Warning, suite.file + ": warning: there is no position in this file");
      for (SuiteRow& row : suite.rows) {
        choose_depths(row);
        ++(row.counts.empty() && row.error.empty() ? idle : busy);
        for (const std::string& warning : row.other_warnings)
          log(LogLevel::Warning, place_of(suite, row) + "warning: " + warning);
        for (const FenWarning warning : row.warnings) {
          // Suites hold unreachable positions on purpose, but a dropped right changes the counts.
          const bool matters = warning == FenWarning::DroppedCastlingRights;
          log(matters ? LogLevel::Warning : LogLevel::Detail,
              place_of(suite, row).append("warning: ").append(warpmate::describe(warning)));
        }
      }
    }
    if (busy == 0)
      throw std::invalid_argument("there is no count to check; --depth N makes a suite");
    if (idle > 0) log(LogLevel::Warning, count_of(idle, "position") + " without a count to check");
    return suites;
  }

  void choose_depths(SuiteRow& row) const {
    const std::int64_t deepest = depth_ >= 0 ? depth_ : max_depth_;
    if (depth_ >= 0 || !row.error.empty()) row.counts.clear();
    if (row.counts.empty() && row.error.empty() && deepest <= kMaxPerftDepth) {
      for (int depth = deepest > 0 ? 1 : 0; depth <= deepest; ++depth) row.counts[depth];
    }
    std::erase_if(row.counts, [&](const auto& entry) {
      return entry.first > max_depth_ ||
             (max_nodes_ >= 0 && entry.second > static_cast<Count>(max_nodes_));
    });
  }

  void count_one(io::Output& output, const std::stop_token& stop) const {
    const Stopwatch stopwatch;
    const Position position = row_of_fen().position;
    const int depth = static_cast<int>(depth_);
    std::map<std::string, Move> moves;
    std::vector<PerftTask> tasks;
    if (divide_ && depth > 0) {
      for (const Move move : MoveList(position)) {
        moves.emplace(to_uci(move, has_chess960_rights(position)), move);
      }
      for (const auto& [name, move] : moves) tasks.push_back({position.after(move), depth - 1});
    }
    std::vector<Count> totals{0};
    if (tasks.empty()) {
      totals = job_.count(std::vector<PerftTask>{{position, depth}}, statistics_, stop);
    } else {
      const std::vector<Count> counts = job_.count(tasks, false, stop);
      auto count = counts.begin();
      for (const auto& [name, move] : moves) {
        totals[0] = add_counts(totals[0], *count);
        output.write(name + ": " + digits_of(*count++) + '\n');
      }
      refuse_overflow(totals);
    }
    for (std::size_t i = 1; i < totals.size(); ++i) {
      output.write(std::string(kStatisticNames[i]) + ": " + digits_of(totals[i]) + '\n');
    }
    output.write(digits_of(totals[0]) + '\n');
    output.commit();
    log(LogLevel::Info, "Counted in " + duration_text(stopwatch.seconds()));
  }

  std::string fen_{kStartFen};
  std::int64_t depth_ = -1;
  bool divide_ = false;
  bool statistics_ = false;
  std::vector<std::string> paths_;
  std::int64_t max_depth_ = kMaxPerftDepth + 1;
  std::int64_t max_nodes_ = -1;
  std::int64_t every_ = 1;
  bool jsonl_ = false;
  std::string output_{io::kStandardStream};
  std::string encoding_;
  EngineOptions engine_;
  PerftJob job_;
};

}  // namespace

std::unique_ptr<Command> make_perft() { return std::make_unique<Perft>(); }

}  // namespace warpmate::cli
