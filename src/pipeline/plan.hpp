// What all jobs on games and positions share: reading, selecting, writing and resuming.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "pipeline/outputs.hpp"
#include "pipeline/part.hpp"
#include "pipeline/reader.hpp"
#include "pipeline/resumption.hpp"
#include "pipeline/runner.hpp"

namespace warpmate {

/// Hears of a job as it runs, on the thread that started it. This one ignores it all.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void on_backend(const Backend& /*backend*/) {}
  /// Not for `validate`, whose output they are.
  virtual void on_diagnostic(const CheckedGame& /*game*/, const pgn::Diagnostic& /*diagnostic*/) {}
  virtual void on_progress(const Progress& /*progress*/) {}
  /// Something is about to be written to the output.
  virtual void on_output() {}
  /// This one may come from any thread.
  virtual void on_notice(const std::string& /*sentence*/) {}
};

/// What the jobs differ in.
struct Plan {
  Content content = Content::Games;
  std::optional<SearchStage> search{};
  /// For each entry that is wanted.
  std::function<void(Entry&)> finish;
  bool reports_diagnostics = true;
  std::optional<ResumeOptions> resume{};
  std::optional<Shard> shard{};
  /// Once this gives a cause, reading ends, and what is written is set aside.
  std::function<std::string()> failure = [] { return ""; };
};

Totals run_plan(const Inputs& inputs, const Plan& plan, Outputs& outputs, int threads,
                Observer& observer, const std::stop_token& stop);

}  // namespace warpmate
