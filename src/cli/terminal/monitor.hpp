#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "cli/terminal/figures.hpp"
#include "jobs/jobs.hpp"

namespace warpmate::cli {

/// "1,200 games, 3,400 positions/s, 25%, 3 min 20 s left"
std::string progress_line(const Progress& progress, std::string_view noun,
                          const Stopwatch& stopwatch);

/// Shows a job on standard error: its devices, its diagnostics and, on a terminal, its progress.
class Monitor final : public Observer {
 public:
  /// `noun` is what the job reads, such as "game".
  Monitor(std::string noun, bool writes_to_standard_output);
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  ~Monitor() override;

  void on_backend(const Backend& backend) override;
  void on_diagnostic(const CheckedGame& game, const pgn::Diagnostic& diagnostic) override;
  void on_progress(const Progress& progress) override;
  void on_output() override;
  void on_notice(const std::string& sentence) override;

  /// The log gives this advice once, as soon as the job is seen to need more than an hour.
  void advise_if_long(std::string advice) { advice_ = std::move(advice); }
  /// Removes the progress line, and says how many warnings were held back.
  void close();
  [[nodiscard]] const Stopwatch& stopwatch() const { return stopwatch_; }

 private:
  /// How far the job had come at some time.
  struct Reading {
    double seconds;
    double share;
  };

  void advise(const Progress& progress);

  std::string noun_;
  std::string advice_;
  std::optional<Reading> first_reading_;
  bool shares_terminal_;
  Stopwatch stopwatch_;
  std::map<pgn::Code, std::uint64_t> warnings_;
};

}  // namespace warpmate::cli
