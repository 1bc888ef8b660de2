// Keeps a job's outputs such that, however it is stopped, it can go on to the same bytes.
#pragma once

#include <chrono>
#include <future>
#include <optional>
#include <span>
#include <stop_token>

#include "jobs/pass/observer.hpp"
#include "jobs/pass/outputs.hpp"
#include "jobs/pass/reader.hpp"
#include "store/checkpoint.hpp"

namespace warpmate {

struct ResumeOptions {
  /// Whether the user counts on checkpoints, so that a job which cannot have any is refused.
  bool resumes = false;
  /// Whether to discard a checkpoint. Otherwise the job goes on from it, or is refused.
  bool restarts = false;
  std::chrono::seconds interval{30};
  Settings settings{};
};

/// Throws if writing these files would destroy the work of a stopped job, unless `discards` it.
void protect_checkpoints(std::span<io::Output* const> files, bool discards);

/// The warning for work that two releases share, given the labels of what differs between them.
std::string mixed_releases_notice(std::string_view subject, const std::vector<std::string>& labels);

/// Nothing unless that file is a whole part, made with these settings from these inputs. A pipe
/// cannot be read twice, so it never matches.
std::optional<Totals> totals_of_whole_part(const std::string& path, const Settings& settings,
                                           const Inputs& inputs, Observer& observer,
                                           const std::stop_token& stop);

class Resumption {
 public:
  /// Whether every output is an ordinary file.
  static bool is_possible(Outputs& outputs);

  /// Brings the outputs and the totals to the last checkpoint, or to the start. Throws, naming the
  /// cause, if that checkpoint is of another job.
  Resumption(const ResumeOptions& options, std::vector<std::string> inputs, Outputs& outputs,
             Totals& totals, Observer& observer, const std::stop_token& stop);
  Resumption(const Resumption&) = delete;
  Resumption& operator=(const Resumption&) = delete;
  ~Resumption() { closing_.request_stop(); }

  /// How many records the earlier run wrote.
  [[nodiscard]] std::uint64_t records_done() const { return resumed_.records; }
  /// Whether it did all but rename its files, which is now done too.
  [[nodiscard]] bool is_finished() const { return state_.is_finished; }
  [[nodiscard]] bool has_checkpoint() const { return saved_records_ > 0; }

  /// After each entry is written, and for each that the earlier run wrote.
  void note(const Entry& entry);
  void save_if_due();
  void save();
  /// Instead of `Outputs::commit`.
  void commit();

 private:
  struct File {
    std::string_view key;  // in a checkpoint
    io::Output* output;
    bool is_log;
  };

  [[noreturn]] void refuse(std::string_view cause) const;
  void list_files();
  [[nodiscard]] io::OutputState state_in(const Checkpoint& checkpoint, const File& file) const;
  void restore(const Checkpoint& checkpoint, Observer& observer, const std::stop_token& stop);
  void require_same_input(const Checkpoint& checkpoint, const std::stop_token& stop);
  void read_logs(const std::stop_token& stop);
  void finish_renaming(const Checkpoint& checkpoint, const std::stop_token& stop);
  void write_state();
  void clean_up();

  std::chrono::seconds interval_;
  Outputs& outputs_;
  Totals& totals_;
  std::string path_;
  std::optional<io::Output> summary_log_, puzzle_log_;
  std::vector<File> files_;
  std::stop_source closing_;
  std::future<std::vector<std::uint32_t>> checksums_;
  Checkpoint state_;
  InputMark resumed_;
  std::uint64_t saved_records_ = 0;
  std::chrono::steady_clock::time_point last_save_ = std::chrono::steady_clock::now();
};

}  // namespace warpmate
