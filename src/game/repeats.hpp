// Telling when two records are the same game.
#pragma once

#include <cstdint>
#include <unordered_set>

#include "game/checked_game.hpp"

namespace warpmate {

enum class Sameness : std::uint8_t {
  /// The moves and the surnames; in a short game, which others may well play too, also when it was.
  Game,
  Moves,
};

/// 128 bits, so that no two games of any database share one by chance.
struct Fingerprint {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  bool operator==(const Fingerprint&) const = default;
  std::size_t operator()(const Fingerprint& print) const noexcept { return print.low; }
};
using Fingerprints = std::unordered_set<Fingerprint, Fingerprint>;

/// For a game whose status is Ok.
Fingerprint fingerprint_of(const CheckedGame& game, Sameness sameness);

}  // namespace warpmate
