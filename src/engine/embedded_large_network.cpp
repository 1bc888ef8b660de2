#include "engine/embed.hpp"
#include "engine/loaded_networks.hpp"

WARPMATE_EMBED(warpmate_large_network, WARPMATE_LARGE_NETWORK_FILE);

namespace warpmate {

std::string_view embedded_large_network_bytes() {
  return {warpmate_large_network_begin, warpmate_large_network_end};
}

}  // namespace warpmate
