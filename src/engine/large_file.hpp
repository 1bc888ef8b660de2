// Reads a network in the format that Stockfish 15.1's `export_net` writes.
#pragma once

#include <memory>
#include <string_view>

#include "engine/large_network.hpp"

namespace warpmate::large {

/// Whether these begin as a network of any version of Stockfish does.
bool is_of_stockfish(std::string_view bytes);

/// Throws std::runtime_error, naming the cause, for a file of any other shape.
std::shared_ptr<const Network> read_network(std::string_view bytes);

}  // namespace warpmate::large
