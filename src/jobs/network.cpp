#include "jobs/network.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "io/input.hpp"

namespace warpmate {

NetworkFile load_network(const std::string& path) {
  if (path.empty()) return read_network(embedded_network_bytes());
  constexpr std::size_t kMostBytes = 256 << 20;
  const std::string bytes = io::read_binary(path, kMostBytes);
  try {
    return read_network(bytes);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}: {}", path, error.what()));
  }
}

}  // namespace warpmate
