// What the commands on games and positions do, apart from their command lines.
#pragma once

#include <cstdint>
#include <stop_token>
#include <string>

#include "analysis/effort.hpp"
#include "backend/scheduler.hpp"
#include "jobs/plan.hpp"
#include "jobs/splitting.hpp"
#include "report/position_lines.hpp"
#include "uci/client/backend.hpp"
#include "warpmate/analysis/analyse.hpp"
#include "warpmate/pipeline/devices.hpp"

namespace warpmate {

struct AnnotateJob {
  Inputs inputs;
  OutputPaths outputs;
  Effort effort = kStandard;
  AnalysisSettings settings;  // apart from what the effort decides
  LoadedNetworks networks;
  std::string syzygy;  // the folders of tables, if any
  bool keeps_evals = false;
  /// Someone's engine, which does all the searching or only verifies.
  std::optional<uci::BackendOptions> engine;
  bool engine_verifies = false;
  bool cross_checks = false;
  ResumeOptions resume;
  std::optional<Shard> shard;
  /// If set, it searches instead of the devices.
  std::function<std::unique_ptr<Backend>()> own_backend;

  [[nodiscard]] bool engine_searches() const { return engine && !engine_verifies; }
  /// The settings, with the effort's part.
  [[nodiscard]] AnalysisSettings analysis() const;
};

/// The fields of the Warpmate tag after the search's version. A default has none.
std::vector<std::string> details_of(const AnnotateJob& job, const Tablebases* tables);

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

  /// If the main output's name asks for positions instead of games.
  [[nodiscard]] std::optional<PositionFormat> position_format() const;
};

struct BookJob {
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
  int lines = 0;  // up to kAllLines
  std::optional<uci::BackendOptions> engine;
  ResumeOptions resume;
};

/// The analysis of a game whose status is Ok. It sets `notes` when it is done.
std::unique_ptr<SearchPlan> plan_annotation(const CheckedGame& game,
                                            const AnalysisSettings& settings, bool keeps_evals,
                                            std::optional<Color> student, GameNotes& notes);

Totals run_job(const AnnotateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop);
Totals run_job(const ConvertJob& job, int threads, Observer& observer, const std::stop_token& stop);
Totals run_job(const ReportJob& job, int threads, Observer& observer, const std::stop_token& stop);
Totals run_job(const MergeJob& job, int threads, Observer& observer, const std::stop_token& stop);
Totals run_job(const BookJob& job, int threads, Observer& observer, const std::stop_token& stop);
Totals run_job(const ValidateJob& job, int threads, Observer& observer,
               const std::stop_token& stop);
Totals run_job(const EvaluateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop);

}  // namespace warpmate
