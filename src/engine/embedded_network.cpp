#include "embed.hpp"
#include "engine/network_file.hpp"

WARPMATE_EMBED(warpmate_network, WARPMATE_NETWORK_FILE);

namespace warpmate {

std::string_view embedded_network_bytes() { return {warpmate_network_begin, warpmate_network_end}; }

}  // namespace warpmate
