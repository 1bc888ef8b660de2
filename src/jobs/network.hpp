#pragma once

#include <string>

#include "warpmate/engine/network_file.hpp"

namespace warpmate {

/// The built-in network if `path` is empty. Throws, naming the file and the cause.
NetworkFile load_network(const std::string& path);

}  // namespace warpmate
