#include "jobs/perft/suites.hpp"

#include <fmt/format.h>

#include <chrono>
#include <functional>

#include "perft/suite_report.hpp"

namespace warpmate {
namespace {

/// Prints outcomes, and sums them up.
class OutcomeWriter {
 public:
  explicit OutcomeWriter(const SuiteRun& run) : run_(run) {}

  /// `judge` fills in what was found at each depth of each valid row. False passes over the rest
  /// of that row.
  void write_all(const std::vector<Suite>& suites,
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

  PerftTotals finish() {
    run_.counting.observer.on_output();
    run_.output.commit();
    run_.counting.observer.on_end(totals_);
    return totals_;
  }

 private:
  void add(const SuiteOutcome& outcome) {
    if (!outcome.depth) ++totals_.invalid_rows;
    if (outcome.expected) ++totals_.done;
    if (outcome.differs()) ++totals_.wrong;
    const std::string text = run_.jsonl ? outcome_json(outcome) : outcome_text(outcome);
    if (text.empty()) return;
    run_.counting.observer.on_output();
    run_.output.write(text);
  }

  const SuiteRun& run_;
  PerftTotals totals_{PerftTotals::Kind::Checked};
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
  const std::vector<Count> counts = run.counting.count(tasks);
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

PerftTotals SuiteRun::check(const std::vector<Suite>& suites) const {
  OutcomeWriter writer(*this);
  const std::vector<Count> counts = counting.count(tasks_of(suites, false));
  auto next = counts.begin();
  writer.write_all(suites, [&](SuiteOutcome& outcome) {
    outcome.found = *next++;
    return true;
  });
  return writer.finish();
}

PerftTotals SuiteRun::check_engine(std::vector<Suite> suites,
                                   const uci::EngineSettings& engine) const {
  constexpr std::size_t kHashBytes = 64 << 20;
  OutcomeWriter writer(*this);
  const std::unique_ptr<PerftCounter> truth = make_cpu_counter({.hash_bytes = kHashBytes});
  EnginePerft perft(engine, *truth, counting.stop);
  counting.observer.on_message(PerftObserver::Level::Info, "Testing " + perft.name());
  fill_in(suites, *this);
  const auto total = static_cast<double>(tasks_of(suites, false).size());
  double asked = 0;
  const auto start = std::chrono::steady_clock::now();
  const SuiteRow* faulty = nullptr;
  const auto judge = [&](SuiteOutcome& outcome) {
    const SuiteRow& row = outcome.row;
    if (!perft.can_play(row.position)) {
      counting.observer.on_message(
          PerftObserver::Level::Warning,
          place_of(outcome.suite, row) +
              "warning: skipped, since the engine has no UCI_Chess960 option");
      return false;
    }
    // Deeper counts would only repeat the fault.
    if (faulty == &row) return false;
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    counting.observer.on_progress(++asked / total, time.count());
    outcome.found = *outcome.depth == 0 ? 1 : perft.count(row.position, *outcome.depth);
    if (!outcome.differs()) return true;
    if (*outcome.depth > 0) outcome.fault = perft.find_fault(row.position, *outcome.depth);
    if (outcome.fault) {
      faulty = &row;
    } else {
      outcome.fault = EngineFault{.fen = to_fen(row.position)};
      const bool suite_is_right =
          truth->count({&row.position, 1}, *outcome.depth, counting.stop).front() ==
          outcome.expected;
      outcome.fault->reasons.emplace_back(suite_is_right ? "Asked again, the engine is right"
                                                         : "The suite's count is wrong");
    }
    return true;
  };
  try {
    writer.write_all(suites, judge);
  } catch (const uci::EngineError&) {
    writer.finish();
    throw;
  }
  return writer.finish();
}

PerftTotals SuiteRun::write(std::vector<Suite> suites) const {
  fill_in(suites, *this);
  PerftTotals totals{PerftTotals::Kind::Written};
  for (const Suite& suite : suites) {
    for (const SuiteRow& row : suite.rows) {
      if (row.error.empty()) {
        output.write(suite_line(row));
        ++totals.done;
      } else {
        counting.observer.on_message(PerftObserver::Level::Error,
                                     fmt::format("{}error: {}", place_of(suite, row), row.error));
        ++totals.invalid_rows;
      }
    }
  }
  output.commit();
  counting.observer.on_end(totals);
  return totals;
}

}  // namespace warpmate
