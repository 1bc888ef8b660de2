// What the commands on games and positions do, apart from their command lines.
#pragma once

#include <cstdint>
#include <stop_token>
#include <string>

#include "jobs/plan.hpp"
#include "uci/client/backend.hpp"
#include "warpmate/analysis/analyse.hpp"
#include "warpmate/pipeline/devices.hpp"

namespace warpmate {

struct AnnotateJob {
  Inputs inputs;
  OutputPaths outputs;
  AnalysisSettings settings;
  NetworkFile network;
  bool keeps_evals = false;
  /// Someone's engine, which does all the searching or only verifies.
  std::optional<uci::BackendOptions> engine;
  bool engine_verifies = false;
  bool cross_checks = false;
  ResumeOptions resume;
  std::optional<Shard> shard;
  /// If set, it searches instead of the devices.
  std::function<std::unique_ptr<Backend>()> own_backend;
};

struct ValidateJob {
  Inputs inputs;
  bool jsonl = false;
  bool errors_only = false;  // of the lines for people
};

struct ConvertJob {
  Inputs inputs;
  std::string output = "-";
  Notation notation = Notation::San;
};

struct ReportJob {
  Inputs inputs;
  OutputPaths outputs{{}, {}};
};

struct MergeJob {
  std::vector<std::string> parts;
  OutputPaths outputs;
};

struct EvaluateJob {
  Inputs inputs;
  std::uint32_t nodes = 10'000;  // 0 for the static score
  NetworkFile network;
  bool jsonl = false;
};

Totals run_job(const AnnotateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop);
Totals run_job(const ConvertJob& job, int threads, Observer& observer, const std::stop_token& stop);
Totals run_job(const ReportJob& job, int threads, Observer& observer, const std::stop_token& stop);
Totals run_job(const MergeJob& job, int threads, Observer& observer, const std::stop_token& stop);
/// These two write to standard output.
Totals run_job(const ValidateJob& job, int threads, Observer& observer,
               const std::stop_token& stop);
Totals run_job(const EvaluateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop);

}  // namespace warpmate
