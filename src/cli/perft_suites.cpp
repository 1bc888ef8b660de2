#include "cli/perft_suites.hpp"

#include <functional>

#include "cli/terminal/figures.hpp"
#include "cli/terminal/log.hpp"
#include "perft/suite_report.hpp"

namespace warpmate::cli {
namespace {

/// Prints outcomes, and sums them up.
class Verdicts {
 public:
  explicit Verdicts(const SuiteRun& run) : run_(run) {}

  /// `judge` fills in what was found at each depth of each valid row. False passes over the rest
  /// of that row.
  void go_through(const std::vector<Suite>& suites,
                  const std::function<bool(SuiteOutcome&)>& judge) {
    for (const Suite& suite : suites) {
      for (const SuiteRow& row : suite.rows) {
        if (!row.error.empty()) add({suite, row});
        for (const auto& [depth, expected] : row.counts) {
          SuiteOutcome outcome{suite, row, depth, expected};
          if (!judge(outcome)) break;
          add(outcome);
        }
      }
    }
  }

  ExitCode finish() {
    set_status("");
    run_.output.commit();
    std::string line = "Checked " + count_of(checked_, "count") + " in " +
                       duration_text(stopwatch_.seconds()) + ": " + with_commas(wrong_) + " wrong";
    if (invalid_ > 0) line += ", " + count_of(invalid_, "invalid row");
    log(LogLevel::Info, line);
    return wrong_ + invalid_ > 0 ? ExitCode::Findings : ExitCode::Done;
  }

  [[nodiscard]] const Stopwatch& stopwatch() const { return stopwatch_; }

 private:
  void add(const SuiteOutcome& outcome) {
    if (!outcome.depth) ++invalid_;
    if (outcome.expected) ++checked_;
    if (outcome.differs()) ++wrong_;
    const std::string text = run_.jsonl ? outcome_json(outcome) : outcome_text(outcome);
    if (!text.empty()) run_.output.write(text);
  }

  const SuiteRun& run_;
  Stopwatch stopwatch_;
  std::uint64_t checked_ = 0;
  std::uint64_t wrong_ = 0;
  std::uint64_t invalid_ = 0;
};

std::vector<PerftTask> tasks_of(const std::vector<Suite>& suites, bool only_unknown) {
  std::vector<PerftTask> tasks;
  for (const Suite& suite : suites) {
    for (const SuiteRow& row : suite.rows) {
      for (const auto& [depth, count] : row.counts) {
        if (!only_unknown || !count) tasks.push_back({row.position, depth});
      }
    }
  }
  return tasks;
}

void fill_in(std::vector<Suite>& suites, const SuiteRun& run) {
  const std::vector<PerftTask> tasks = tasks_of(suites, true);
  if (tasks.empty()) return;
  const std::vector<Count> counts = run.job.count(tasks, false, run.stop);
  auto next = counts.begin();
  for (Suite& suite : suites) {
    for (SuiteRow& row : suite.rows) {
      for (auto& [depth, count] : row.counts) {
        if (!count) count = *next++;
      }
    }
  }
}

}  // namespace

ExitCode SuiteRun::check(const std::vector<Suite>& suites) const {
  Verdicts verdicts(*this);
  const std::vector<Count> counts = job.count(tasks_of(suites, false), false, stop);
  auto next = counts.begin();
  verdicts.go_through(suites, [&](SuiteOutcome& outcome) {
    outcome.found = *next++;
    return true;
  });
  return verdicts.finish();
}

ExitCode SuiteRun::check_engine(std::vector<Suite> suites,
                                const uci::EngineSettings& engine) const {
  constexpr std::size_t kHashBytes = 64 << 20;
  Verdicts verdicts(*this);
  const std::unique_ptr<PerftCounter> truth = make_cpu_counter({.hash_bytes = kHashBytes});
  EnginePerft perft(engine, *truth, stop);
  log(LogLevel::Info, "Testing " + perft.name());
  fill_in(suites, *this);
  const auto total = static_cast<double>(tasks_of(suites, false).size());
  double asked = 0;
  const SuiteRow* faulty = nullptr;
  const auto judge = [&](SuiteOutcome& outcome) {
    const SuiteRow& row = outcome.row;
    if (!perft.can_play(row.position)) {
      log(LogLevel::Warning, place_of(outcome.suite, row) +
                                 "warning: skipped, since the engine has no UCI_Chess960 option");
      return false;
    }
    // Deeper counts would only repeat the fault.
    if (faulty == &row) return false;
    if (shows_status()) set_status(progress_text(++asked / total, verdicts.stopwatch().seconds()));
    outcome.found = *outcome.depth == 0 ? 1 : perft.count(row.position, *outcome.depth);
    if (!outcome.differs()) return true;
    if (*outcome.depth > 0) outcome.fault = perft.find_fault(row.position, *outcome.depth);
    if (outcome.fault) {
      faulty = &row;
    } else {
      outcome.fault = EngineFault{.fen = to_fen(row.position)};
      const bool suite_is_right =
          truth->count({&row.position, 1}, *outcome.depth, stop).front() == outcome.expected;
      outcome.fault->reasons.emplace_back(suite_is_right ? "Asked again, the engine is right"
                                                         : "The suite's count is wrong");
    }
    set_status("");
    return true;
  };
  try {
    verdicts.go_through(suites, judge);
  } catch (const uci::EngineError&) {
    verdicts.finish();
    throw;
  }
  return verdicts.finish();
}

ExitCode SuiteRun::write(std::vector<Suite> suites) const {
  const Stopwatch stopwatch;
  fill_in(suites, *this);
  std::uint64_t written = 0;
  ExitCode code = ExitCode::Done;
  for (const Suite& suite : suites) {
    for (const SuiteRow& row : suite.rows) {
      if (row.error.empty()) {
        output.write(suite_line(row));
        ++written;
      } else {
        log(LogLevel::Error, place_of(suite, row) + "error: " + row.error);
        code = ExitCode::Findings;
      }
    }
  }
  output.commit();
  log(LogLevel::Info,
      "Wrote " + count_of(written, "position") + " in " + duration_text(stopwatch.seconds()));
  return code;
}

}  // namespace warpmate::cli
