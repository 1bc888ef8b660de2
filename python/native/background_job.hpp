// Runs a command's job on other threads, which never touch Python. The caller's thread feeds it
// rows, takes its batches, and in between is free to see Ctrl-C.
#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include "batches.hpp"
#include "cli/job_command.hpp"
#include "cli/terminal/figures.hpp"

namespace warpmate::python {

using ColumnNames = std::optional<std::vector<std::string>>;

struct JobRequest {
  std::string command;
  std::vector<std::string> words;  // as they follow the command's name
  bool is_fed;
  /// The tables to keep in memory, each by its option, such as "--moves", or "--lines" for `eval`.
  std::map<std::string, ColumnNames> tables;
  std::size_t batch_rows;
};

/// All that has happened since the caller last asked.
struct News {
  std::vector<std::pair<std::string, std::vector<ColumnHeading>>>
      headings;  // of tables that have begun
  std::vector<std::pair<std::string, ArrowBatch>> batches;
  std::vector<std::string> notices;
  std::string first_error;  // of a game that cannot be replayed, also if that was told before
  std::string progress;
  bool wants_rows = false;
  std::optional<Totals> totals;  // at the end
};

class BackgroundJob final : Observer {
 public:
  /// Throws std::invalid_argument for a wrong option.
  explicit BackgroundJob(const JobRequest& request);
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;
  ~BackgroundJob() override;

  /// Waits a tenth of a second at most. Throws what the job threw, once its batches are taken.
  News wait();
  /// No rows at all end the input. `all_rows` is for the progress, and 0 if it is not known.
  void feed(std::vector<TableRow> rows, std::uint64_t all_rows);
  /// Waits for the job's threads.
  void stop();

 private:
  class Sink;

  void run(cli::JobCommand& command, const cli::InMemory& memory);
  std::optional<TableRow> next_row(const std::stop_token& stop);
  void hand_over(const std::string& table, ArrowBatch batch);
  [[nodiscard]] bool wants_rows() const { return is_fed_ && fed_.empty(); }

  void on_diagnostic(const CheckedGame& game, const pgn::Diagnostic& diagnostic) override;
  void on_progress(const Progress& progress) override;
  void on_notice(const std::string& sentence) override;

  cli::Commands commands_;
  std::string noun_;
  cli::Stopwatch stopwatch_;
  std::vector<std::unique_ptr<Sink>> sinks_;
  std::vector<TableRow> rows_;  // the reading thread's
  std::size_t rows_taken_ = 0;
  std::set<pgn::Code> codes_told_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  News news_;
  std::vector<TableRow> fed_;
  bool is_fed_;  // until the input has ended
  std::uint64_t all_rows_ = 0;
  std::exception_ptr failure_;

  std::stop_source stop_;
  std::thread thread_;
};

/// `annotate`, `report` or `eval`.
std::unique_ptr<cli::Command> make_command(const std::string& name);

}  // namespace warpmate::python
