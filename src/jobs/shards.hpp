// Which share of a job this process takes.
#pragma once

#include <string>

#include "jobs/jobs.hpp"

namespace warpmate {

/// Takes "I/N", or "auto" for this process's place in Slurm or MPI, which also puts the shard
/// into each output's name. Throws std::invalid_argument for a job that cannot be shared out.
void apply_shard(const std::string& text, AnnotateJob& job);

}  // namespace warpmate
