// Which positions get an entry, and which moves are theory.
#pragma once

#include <span>
#include <string>

#include "train/games.hpp"
#include "tree.hpp"

namespace warpmate::book {

struct Sources {
  std::span<const train::Game> amateurs;
  std::span<const train::Game> masters;
  /// Tables of named openings, as `--openings` takes them.
  std::span<const std::string> openings;
};

/// A tree with entries, not yet searched, for about the `count` most frequent positions and for
/// all in the named openings.
Tree choose(const Sources& sources, std::size_t count);

}  // namespace warpmate::book
