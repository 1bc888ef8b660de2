// Our own search as a UCI engine.
#pragma once

#include <iosfwd>
#include <string>

#include "warpmate/engine/network.hpp"

namespace warpmate::uci {

/// Until `quit`, or until the input has ended and so has any search with a limit.
void serve(std::istream& in, std::ostream& out, const Network& network, const std::string& name);

}  // namespace warpmate::uci
