#pragma once

#include "cli/command.hpp"
#include "jobs/resumption.hpp"

namespace warpmate::cli {

/// `--resume` and `--checkpoint-seconds`.
class CheckpointOptions {
 public:
  void declare(Arguments& arguments) {
    arguments.flag("--resume", "Go on from the last checkpoint, if there is one", resumes_);
    arguments.number({"--checkpoint-seconds", "S", "Between checkpoints (default: 30)"},
                     {0, 1'000'000}, seconds_);
  }
  [[nodiscard]] ResumeOptions options() const { return {resumes_, std::chrono::seconds(seconds_)}; }

 private:
  bool resumes_ = false;
  std::int64_t seconds_ = ResumeOptions{}.interval.count();
};

}  // namespace warpmate::cli
