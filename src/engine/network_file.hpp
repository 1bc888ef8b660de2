// The network's file format, described in data/network/README.md, and the network in the binary.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "engine/network.hpp"

namespace warpmate {

struct NetworkFile {
  std::unique_ptr<const Network> network;
  std::string id;  // the first six hex digits of the checksum
};

/// Throws std::runtime_error, naming the cause, for a foreign, newer or damaged file.
NetworkFile read_network(std::string_view bytes);
/// In the newest format.
std::string write_network(const Network& network);

std::string_view embedded_network_bytes();
const Network& embedded_network();
const std::string& embedded_network_id();

}  // namespace warpmate
