#pragma once

#include "jobs/jobs.hpp"

namespace warpmate::cli {

/// Sets the job's shard from "I/N" or "auto", which also gives each rank its own files. Throws
/// std::invalid_argument, naming the cause.
void apply_shard(const std::string& text, AnnotateJob& job);

}  // namespace warpmate::cli
