#pragma once

#include <memory>
#include <string>

#include "io/stream.hpp"

namespace warpmate::io {

/// A buffered sink, compressed as the suffix of `path` says. An ordinary file is written under a
/// hidden name and takes its own only on `commit`, so a run that fails changes nothing. Standard
/// output, pipes and devices are written directly.
std::unique_ptr<Sink> open_output(const std::string& path);

}  // namespace warpmate::io
