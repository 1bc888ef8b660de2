#pragma once

#include <memory>

#include "io/paths.hpp"
#include "io/stream.hpp"

namespace warpmate::io {

/// The compressed bytes depend only on what is written, call by call.
std::unique_ptr<Sink> compress(std::unique_ptr<Sink> sink, Compression compression);

}  // namespace warpmate::io
