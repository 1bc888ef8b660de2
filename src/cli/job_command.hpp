// The commands whose jobs a caller in the same process can run, with tables in memory.
#pragma once

#include "cli/command.hpp"
#include "jobs/jobs.hpp"

namespace warpmate::cli {

/// What takes the place of files. By default, nothing does.
struct InMemory {
  RowFeed feed{};  // for the input -
  std::array<TableSink*, kStreams> sinks{};
  TableSink* line_sink = nullptr;

  void apply_to(Inputs& inputs, OutputPaths& outputs) const {
    inputs.feed = feed;
    outputs.sinks = sinks;
    if (sinks[MainStream] != nullptr) outputs.paths[MainStream].clear();
  }
};

class JobCommand : public Command {
 public:
  /// What `run` does, without showing anything.
  virtual Totals run_job(const InMemory& memory, Observer& observer,
                         const std::stop_token& stop) = 0;
};

}  // namespace warpmate::cli
