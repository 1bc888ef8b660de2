// What the commands on games and positions do, apart from their command lines.
#pragma once

#include <cstdint>
#include <stop_token>
#include <string>

#include "jobs/annotation.hpp"
#include "jobs/curating/splitting.hpp"
#include "jobs/pass/pass.hpp"
#include "pipeline/devices.hpp"
#include "report/tables/position_lines.hpp"
#include "uci/client/backend.hpp"

namespace warpmate {

struct AnnotateJob : Annotation {
  Inputs inputs;
  OutputPaths outputs;
  bool cross_checks = false;
  ResumeOptions resume;
  std::optional<Shard> shard;
  /// If set, it searches instead of the devices.
  std::function<std::unique_ptr<Backend>()> own_backend;
};

struct ValidateJob {
  Inputs inputs;
  OutputPaths outputs;
  bool jsonl = false;
  bool errors_only = false;  // of the lines for people
};

struct ConvertJob {
  Inputs inputs;
  OutputPaths outputs;
  Notation notation = Notation::San;
  bool keeps_best = false;  // of the copies of a repeated game, and not the first
  bool adds_openings = false;
  /// With it, the main output is a folder.
  std::optional<SplitRule> split;
  std::optional<std::string> sort_keys;
  std::vector<std::string> set_tags, dropped_tags;
  PlyRange plies;  // of a list of positions
  bool writes_positions_once = false;

  /// If the main output's name asks for positions instead of games.
  [[nodiscard]] std::optional<PositionFormat> position_format() const;
};

struct OpeningTreeJob {
  Inputs inputs;
  OutputPaths outputs;
  std::size_t plies = 20;
  std::uint32_t min_games = 1;
  std::size_t mebibytes = 4096;  // the most that the tree may take
  bool counts_variations = false;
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
  LoadedNetworks networks;
  bool jsonl = false;  // also where the output's name says so
  OutputPaths outputs;
  std::string syzygy;
  bool tests = false;
  int lines = 0;                   // up to kAllLines
  TableSink* line_sink = nullptr;  // gets those, where the main output has a sink
  std::optional<uci::BackendOptions> engine;
  ResumeOptions resume;
};

Totals run_job(const AnnotateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop);
Totals run_job(const ConvertJob& job, int threads, Observer& observer, const std::stop_token& stop);
Totals run_job(const ReportJob& job, int threads, Observer& observer, const std::stop_token& stop);
Totals run_job(const MergeJob& job, int threads, Observer& observer, const std::stop_token& stop);
Totals run_job(const OpeningTreeJob& job, int threads, Observer& observer,
               const std::stop_token& stop);
Totals run_job(const ValidateJob& job, int threads, Observer& observer,
               const std::stop_token& stop);
Totals run_job(const EvaluateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop);

}  // namespace warpmate
