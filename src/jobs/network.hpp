#pragma once

#include <string>

#include "engine/loaded_networks.hpp"

namespace warpmate {

/// `choice` is as for `--net`: "small", a file, or empty for the default, which `wants_large`
/// decides. Throws, naming the file and the cause.
LoadedNetworks load_networks(const std::string& choice, bool wants_large);

/// The file that `choice` names, or else empty.
std::string network_path(const std::string& choice);

}  // namespace warpmate
