// Keeps a job's outputs such that, however it is stopped, it can go on to the same bytes.
#pragma once

#include <chrono>
#include <future>
#include <optional>
#include <stop_token>

#include "jobs/outputs.hpp"
#include "store/checkpoint.hpp"

namespace warpmate {

struct ResumeOptions {
  bool resumes = false;
  std::chrono::seconds interval{30};
  Settings settings{};
};

class Resumption {
 public:
  /// Whether every output is an ordinary file.
  static bool is_possible(Outputs& outputs);

  /// Brings the outputs and the totals to the last checkpoint, or to the start. Throws, naming the
  /// cause, if that checkpoint is of another job.
  Resumption(const ResumeOptions& options, std::vector<std::string> inputs, Outputs& outputs,
             Totals& totals, const std::stop_token& stop);
  Resumption(const Resumption&) = delete;
  Resumption& operator=(const Resumption&) = delete;
  ~Resumption() { closing_.request_stop(); }

  /// How many records the earlier run wrote.
  [[nodiscard]] std::uint64_t records_done() const { return resumed_.records; }
  /// Whether it did all but rename its files, which is now done too.
  [[nodiscard]] bool is_finished() const { return state_.is_finished; }
  /// Whether a run without --resume has put an earlier one's checkpoint away.
  [[nodiscard]] bool has_started_over() const { return has_started_over_; }
  [[nodiscard]] bool has_checkpoint() const { return saved_records_ > 0; }

  /// After each entry is written, and for each that the earlier run wrote.
  void note(const Entry& entry);
  void save_if_due();
  void save();
  /// Instead of `Outputs::commit`.
  void commit();

 private:
  [[noreturn]] void refuse(const std::string& cause) const;
  void restore(const Checkpoint& checkpoint, const std::stop_token& stop);
  void finish_renaming(const Checkpoint& checkpoint);
  void write_state();
  void clean_up();

  std::chrono::seconds interval_;
  Outputs& outputs_;
  Totals& totals_;
  std::string path_;
  /// The digest of each game so far, from which a later run rebuilds the totals.
  std::optional<io::Output> ledger_;
  std::vector<io::Output*> files_;
  std::stop_source closing_;
  std::future<std::vector<std::uint32_t>> checksums_;
  Checkpoint state_;
  InputMark resumed_;
  std::uint64_t saved_records_ = 0;
  std::chrono::steady_clock::time_point last_save_ = std::chrono::steady_clock::now();
  bool has_started_over_ = false;
};

}  // namespace warpmate
