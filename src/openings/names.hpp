// The names of openings, from tables in the form that Lichess publishes, or from our own.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "game/checked_game.hpp"
#include "warpmate/openings/opening.hpp"

namespace warpmate {

struct NamedLine {
  Opening opening;
  Position start;
  std::vector<Move> moves;
};

/// Files with the columns eco, name and pgn between tabs, or folders of them. Throws, naming the
/// file and the line, for a row that cannot be read.
std::vector<NamedLine> read_named_lines(std::span<const std::string> paths);

class OpeningNames {
 public:
  /// Reads and throws as `read_named_lines` does.
  explicit OpeningNames(std::span<const std::string> paths);

  /// By the last named position that the game reaches, or else by its own tags. Without tables,
  /// a game that has no `Opening` tag gets a built-in name.
  [[nodiscard]] Opening find(const CheckedGame& game) const;
  /// Changes with the tables; 0 for none.
  [[nodiscard]] std::uint32_t checksum() const { return checksum_; }

 private:
  OpeningNames(std::in_place_t /*tag*/, std::vector<NamedLine> lines);
  static const OpeningNames& built_in();
  /// The last named position within the first `plies`, or null, and the game's `theory_plies`.
  [[nodiscard]] std::pair<const Opening*, std::optional<int>> follow(const CheckedGame& game,
                                                                     std::size_t plies) const;

  std::deque<Opening> openings_;
  std::unordered_map<Key, const Opening*> positions_;  // null on the way to a named one
  std::uint32_t checksum_ = 0;
};

}  // namespace warpmate
