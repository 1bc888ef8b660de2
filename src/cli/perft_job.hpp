// Counts perft tasks as the command line asks: on which devices, and with what checkpoints.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/options/options.hpp"
#include "perft/plan.hpp"
#include "warpmate/perft/counter.hpp"

namespace warpmate::cli {

void refuse_overflow(std::span<const Count> counts);

class PerftJob {
 public:
  void declare(Arguments& arguments);

  /// One count for each task, or with `statistics` one for each of kStatisticNames.
  std::vector<Count> count(std::span<const PerftTask> tasks, bool statistics,
                           const std::stop_token& stop) const;

  /// Empty unless the user has named it.
  [[nodiscard]] const std::string& checkpoint() const { return checkpoint_; }

 private:
  [[nodiscard]] std::vector<std::unique_ptr<PerftCounter>> open(const PerftPlan& plan) const;

  DeviceOptions devices_;
  std::int64_t hash_megabytes_ = -1;
  std::string instruction_set_;
  std::string checkpoint_;
  std::int64_t checkpoint_seconds_ = 30;
  bool resumes_ = false;
};

}  // namespace warpmate::cli
