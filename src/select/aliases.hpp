// `--aliases`: the other names under which players appear.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "game/checked_game.hpp"

namespace warpmate {

class Aliases {
 public:
  /// A player's name, and then its aliases.
  using Spellings = std::vector<std::string>;

  /// Reads a CSV file with the columns `name` and `alias`. Throws, naming the line, if it is not
  /// clear whom an alias stands for.
  explicit Aliases(const std::string& path);

  /// Of the player with that name or alias, compared as PlayerName does. Null for any other.
  [[nodiscard]] const Spellings* find(std::string_view written) const;
  /// Gives both players their names.
  void rename(CheckedGame& game) const;
  /// The same for any order of the rows. Checkpoints and parts store it.
  [[nodiscard]] std::uint64_t checksum() const;

 private:
  /// Returns what is wrong with the row, if anything.
  std::string add(const std::string& name, const std::string& alias);

  std::vector<Spellings> players_;
  std::unordered_map<std::string, std::size_t> by_key_;
};

}  // namespace warpmate
