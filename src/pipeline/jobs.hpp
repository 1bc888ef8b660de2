// What `annotate`, `validate` and `eval` do, apart from their command lines.
#pragma once

#include <array>
#include <cstdint>
#include <stop_token>
#include <string>

#include "pipeline/reader.hpp"
#include "pipeline/runner.hpp"
#include "uci/backend.hpp"
#include "warpmate/analysis/analyse.hpp"
#include "warpmate/pipeline/devices.hpp"

namespace warpmate {

/// Hears of a job as it runs, on the thread that started it.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void on_backend(const Backend& backend) = 0;
  /// Not for `validate`, whose output they are.
  virtual void on_diagnostic(const CheckedGame& game, const pgn::Diagnostic& diagnostic) = 0;
  virtual void on_progress(const Progress& progress) = 0;
  /// Something is about to be written to the output.
  virtual void on_output() = 0;
};

struct Totals {
  std::uint64_t games = 0;           // lines of FEN or EPD too
  std::uint64_t position_lines = 0;  // those among the games
  std::uint64_t invalid = 0;
  std::uint64_t skipped = 0;
  std::uint64_t warnings = 0;
  std::uint64_t plies = 0;  // of the valid games
  std::uint64_t positions = 0;
  std::uint64_t nodes = 0;
  std::array<std::uint64_t, 4> judgements{};  // by Judgement

  [[nodiscard]] std::uint64_t valid() const { return games - invalid - skipped; }
  [[nodiscard]] bool has_diagnostics() const { return invalid + warnings > 0; }
};

struct AnnotateJob {
  Inputs inputs;
  std::string output = "-";
  AnalysisSettings settings;
  NetworkFile network;
  bool keeps_evals = false;
  /// Someone's engine, which does all the searching or only verifies.
  std::optional<uci::BackendOptions> engine;
  bool engine_verifies = false;
};

struct ValidateJob {
  Inputs inputs;
  bool jsonl = false;
  bool errors_only = false;  // of the lines for people
};

struct EvaluateJob {
  Inputs inputs;
  std::uint32_t nodes = kStandardNodes;  // 0 for the static score
  NetworkFile network;
  bool jsonl = false;
};

Totals run_job(const AnnotateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop);
/// These two write to standard output.
Totals run_job(const ValidateJob& job, int threads, Observer& observer,
               const std::stop_token& stop);
Totals run_job(const EvaluateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop);

}  // namespace warpmate
