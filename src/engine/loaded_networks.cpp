#include "engine/loaded_networks.hpp"

#include <stdexcept>

#include "engine/large_file.hpp"
#include "engine/network_file.hpp"
#include "engine/network_id.hpp"

namespace warpmate {
namespace {

/// Stockfish names its networks by their SHA-256, so the built-in one goes by the start of that.
/// Its CRC-32 tells a copy of it from other files.
constexpr std::string_view kLargeId = "ad9b42";
constexpr std::uint32_t kLargeChecksum = 0xD6B0620D;

std::shared_ptr<const Network> built_in_small() {
  return {std::shared_ptr<void>(), &embedded_network()};
}

LoadedNetworks beside_small(std::shared_ptr<const large::Network> large, std::string_view id) {
  return {built_in_small(), std::move(large), std::string(id) + '+' + embedded_network_id(),
          id == kLargeId};
}

}  // namespace

bool has_large_network() { return !embedded_large_network_bytes().empty(); }

LoadedNetworks default_networks(bool with_large) {
  if (!with_large) return {built_in_small(), nullptr, embedded_network_id(), true};
  if (!has_large_network()) {
    throw std::runtime_error(
        "this warpmate was built without the large network. Add --net small, or give --net the "
        "network of Stockfish 15.1");
  }
  static const auto large = large::read_network(embedded_large_network_bytes());
  return beside_small(large, kLargeId);
}

Networks embedded_networks() { return default_networks(true).view(); }

LoadedNetworks networks_from(std::string_view bytes) {
  if (large::is_of_stockfish(bytes)) {
    const std::uint32_t checksum = network_checksum(bytes);
    return beside_small(large::read_network(bytes),
                        checksum == kLargeChecksum ? std::string(kLargeId) : network_id(checksum));
  }
  NetworkFile file = read_network(bytes);
  return {std::move(file.network), nullptr, file.id};
}

}  // namespace warpmate
