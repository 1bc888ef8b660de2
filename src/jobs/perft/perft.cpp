#include "jobs/perft/perft.hpp"

#include <fmt/format.h>

#include <map>
#include <stdexcept>

#include "io/file_check.hpp"
#include "io/output.hpp"
#include "jobs/perft/suites.hpp"
#include "perft/count_text.hpp"
#include "perft/suite_report.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

SuiteRow row_of_fen(const std::string& fen, PerftObserver& observer) {
  SuiteRow row;
  row.line = 1;
  row.read_position(fen);
  if (!row.error.empty()) throw std::invalid_argument(row.error);
  if (!row.other_warnings.empty())
    throw std::invalid_argument("--fen: " + row.other_warnings.front());
  for (const FenWarning warning : row.warnings) {
    observer.on_message(PerftObserver::Level::Warning,
                        fmt::format("warpmate: warning: {}", describe(warning)));
  }
  return row;
}

void choose_depths(const PerftJob& job, SuiteRow& row) {
  const std::int64_t deepest = job.depth >= 0 ? job.depth : job.max_depth;
  if (job.depth >= 0 || !row.error.empty()) row.counts.clear();
  if (row.counts.empty() && row.error.empty() && deepest <= kMaxPerftDepth) {
    for (int depth = deepest > 0 ? 1 : 0; depth <= deepest; ++depth) row.counts[depth];
  }
  std::erase_if(row.counts, [&](const auto& entry) {
    return entry.first > job.max_depth ||
           (job.max_nodes >= 0 && entry.second > static_cast<Count>(job.max_nodes));
  });
}

void report_row_warnings(const Suite& suite, const SuiteRow& row, PerftObserver& observer) {
  using enum PerftObserver::Level;
  const auto report = [&](PerftObserver::Level level, std::string_view warning) {
    observer.on_message(level, fmt::format("{}warning: {}", place_of(suite, row), warning));
  };
  for (const std::string& warning : row.other_warnings) report(Warning, warning);
  // Suites hold unreachable positions on purpose, but a dropped right changes the counts.
  for (const FenWarning warning : row.warnings) {
    report(warning == FenWarning::DroppedCastlingRights ? Warning : Detail, describe(warning));
  }
}

/// Each row comes with the depths that are to be counted.
std::vector<Suite> read_suites(const PerftJob& job, std::span<const std::string> paths,
                               PerftObserver& observer, const std::stop_token& stop) {
  std::vector<Suite> suites;
  if (paths.empty()) suites.push_back({"--fen", {row_of_fen(job.fen, observer)}});
  for (const std::string& path : paths) {
    suites.push_back(read_suite(path, {job.encoding, static_cast<std::size_t>(job.every)}, stop));
  }
  std::uint64_t without_count = 0;
  std::uint64_t others = 0;
  for (Suite& suite : suites) {
    if (suite.rows.empty()) {
      observer.on_message(PerftObserver::Level::Warning,
                          suite.file + ": warning: there is no position in this file");
    }
    for (SuiteRow& row : suite.rows) {
      choose_depths(job, row);
      ++(row.counts.empty() && row.error.empty() ? without_count : others);
      report_row_warnings(suite, row, observer);
    }
  }
  if (others == 0)
    throw std::invalid_argument("there is no count to check; --depth N makes a suite");
  if (without_count > 0) observer.on_rows_without_count(without_count);
  return suites;
}

void count_one_position(const PerftJob& job, const PerftCounting& counting, io::Output& output) {
  const Position position = row_of_fen(job.fen, counting.observer).position;
  const int depth = static_cast<int>(job.depth);
  std::map<std::string, Move> moves;
  std::vector<PerftTask> tasks;
  if (job.divide && depth > 0) {
    for (const Move move : MoveList(position)) {
      moves.emplace(to_uci(move, has_chess960_rights(position)), move);
    }
    for (const auto& [name, move] : moves) tasks.push_back({position.after(move), depth - 1});
  }
  std::vector<Count> totals{0};
  if (tasks.empty()) {
    totals = counting.count(std::vector<PerftTask>{{position, depth}}, job.statistics);
  } else {
    const std::vector<Count> counts = counting.count(tasks);
    auto count = counts.begin();
    for (const auto& [name, move] : moves) {
      totals[0] = add_counts(totals[0], *count);
      output.write(fmt::format("{}: {}\n", name, digits_of(*count++)));
    }
    refuse_overflow(totals);
  }
  for (std::size_t i = 1; i < totals.size(); ++i) {
    output.write(fmt::format("{}: {}\n", kStatisticNames[i], digits_of(totals[i])));
  }
  output.write(digits_of(totals[0]) + '\n');
  output.commit();
}

}  // namespace

PerftTotals run_job(const PerftJob& job, const DeviceChoice& devices, PerftObserver& observer,
                    const std::stop_token& stop) {
  if (job.suites.empty() && job.depth < 0)
    throw std::invalid_argument("--depth or --suite is required");
  constexpr std::array<std::string_view, 4> kSuffixes{".epd", ".fen", ".perft", ".json"};
  const std::vector<std::string> paths =
      io::check_files({job.suites,
                       kSuffixes,
                       {job.engine ? job.engine->program : ""},
                       {{"--output", job.output}, {"--checkpoint", job.settings.checkpoint}}})
          .inputs;
  io::require_format("--output", job.output, job.jsonl ? ".jsonl" : ".epd");
  io::Output output(job.output);
  const PerftCounting counting{job.settings, devices, observer, stop};
  if (paths.empty() && !job.engine && !job.jsonl) {
    count_one_position(job, counting, output);
    observer.on_end({});
    return {};
  }
  const SuiteRun run{counting, output, job.jsonl};
  std::vector<Suite> suites = read_suites(job, paths, observer, stop);
  if (job.engine) return run.check_engine(std::move(suites), *job.engine);
  return job.depth >= 0 && !job.jsonl ? run.write(std::move(suites)) : run.check(suites);
}

}  // namespace warpmate
