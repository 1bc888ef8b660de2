// The networks that a job searches with: those in the binary, or one from a file.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "engine/networks.hpp"

namespace warpmate {

struct LoadedNetworks {
  std::shared_ptr<const Network> small;
  std::shared_ptr<const large::Network> large;  // null for a search with the small one alone
  /// Six hex digits for each, the large one first, as in "ad9b42+0f3c71".
  std::string id;
  /// Whether the release chose them, so that a later one may choose others.
  bool is_default = false;

  /// It lasts as long as any copy of this.
  [[nodiscard]] Networks view() const { return {small.get(), large.get()}; }
};

/// False in a build that was asked to do without it.
bool has_large_network();
/// The large network's file, which is empty in such a build.
std::string_view embedded_large_network_bytes();

/// A process unpacks each once, when it first needs it. Throws if the large one is wanted and
/// missing.
LoadedNetworks default_networks(bool with_large);
/// Both default networks, which last as long as the process.
Networks embedded_networks();

/// A file of ours serves alone, and one of Stockfish 15.1's shape beside our built-in network.
/// Throws std::runtime_error, naming the cause, for any other.
LoadedNetworks networks_from(std::string_view bytes);

}  // namespace warpmate
