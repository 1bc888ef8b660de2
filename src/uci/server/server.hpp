// Our own search as a UCI engine.
#pragma once

#include <iosfwd>
#include <string>

#include "engine/networks.hpp"

namespace warpmate::uci {

/// Until `quit`, or until the input has ended and so has any search with a limit.
/// `syzygy` is the first SyzygyPath, or empty; a bad one throws.
void serve(std::istream& in, std::ostream& out, const Networks& networks, const std::string& name,
           const std::string& syzygy = "");

}  // namespace warpmate::uci
