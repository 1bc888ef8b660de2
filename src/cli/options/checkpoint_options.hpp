#pragma once

#include "cli/command.hpp"
#include "jobs/pass/resumption.hpp"

namespace warpmate::cli {

/// `--restart` and `--resume`. With both, as when one is added to a script, `--restart` counts.
inline void declare_restart(Arguments& arguments, bool& restarts, bool& resumes) {
  arguments.flag("--restart", "Discard the checkpoint of a stopped job, and start again", restarts);
  arguments.flag("--resume", "Continue a stopped job from its checkpoint (this is the default)",
                 resumes);
}

/// Those two, and `--checkpoint-seconds`.
class CheckpointOptions {
 public:
  void declare(Arguments& arguments) {
    declare_restart(arguments, options_.restarts, options_.resumes);
    arguments.number(
        {"--checkpoint-seconds", "S", "Save a checkpoint every S seconds (default: 30)"},
        {0, 1'000'000}, seconds_);
  }
  [[nodiscard]] ResumeOptions options() const {
    ResumeOptions options = options_;
    if (seconds_ < 0) return options;
    options.resumes = true;
    options.interval = std::chrono::seconds(seconds_);
    return options;
  }

 private:
  ResumeOptions options_;
  std::int64_t seconds_ = -1;
};

}  // namespace warpmate::cli
