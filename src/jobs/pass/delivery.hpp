// How entries reach a job's outputs: with checkpoints where it can have them, and as a part where
// the job is a shard.
#pragma once

#include <optional>

#include "jobs/pass/outputs.hpp"
#include "jobs/pass/resumption.hpp"
#include "store/part.hpp"

namespace warpmate {

class Delivery {
 public:
  /// Begins the outputs, or brings them to their last checkpoint. A job with a shard must have
  /// `resume`. The arguments must outlive it.
  Delivery(const Inputs& inputs, const Reader& reader, const std::optional<ResumeOptions>& resume,
           std::optional<Shard> shard, Outputs& outputs, Observer& observer,
           const std::stop_token& stop);

  /// Whether an earlier run has left nothing to do.
  [[nodiscard]] bool is_done() const { return is_done_; }
  /// By an earlier run.
  [[nodiscard]] std::uint64_t records_done() const {
    return resumption_ ? resumption_->records_done() : 0;
  }
  [[nodiscard]] Totals& totals() { return totals_; }

  /// In order.
  void write(Entry& entry);
  void save_if_due();
  /// No checkpoint can be taken from now on.
  void stop_saving() { can_save_ = false; }
  /// Ends the outputs, and gives them their names.
  void commit(InputMark whole_input);
  /// For a job that has failed or been stopped.
  void save_what_is_done();

 private:
  void begin(const Reader& reader, const std::stop_token& stop);
  bool finds_part_done(const Inputs& inputs, const std::stop_token& stop);

  const std::optional<ResumeOptions>& resume_;
  std::optional<Shard> shard_;
  Outputs& outputs_;
  Observer& observer_;
  Totals totals_;
  std::optional<Resumption> resumption_;
  bool is_done_ = false;
  /// False while the outputs may hold part of an entry, and for good once one has failed.
  bool can_save_ = true;
};

}  // namespace warpmate
