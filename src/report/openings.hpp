// The names of openings, from tables in the form that Lichess publishes.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>

#include "game/checked_game.hpp"
#include "warpmate/report/game_record.hpp"

namespace warpmate {

class OpeningBook {
 public:
  /// Files with the columns eco, name and pgn between tabs, or folders of them. Throws, naming the
  /// file and the line, for a row that cannot be read.
  explicit OpeningBook(std::span<const std::string> paths);

  /// By the last named position that the game reaches, or else by its own tags.
  [[nodiscard]] Opening find(const CheckedGame& game) const;
  /// Changes with the tables; 0 for none.
  [[nodiscard]] std::uint32_t checksum() const { return checksum_; }

 private:
  void read_file(const std::string& path);
  void add_line(Opening opening, std::string_view moves, const std::string& place);

  std::deque<Opening> openings_;
  std::unordered_map<Key, const Opening*> positions_;  // null on the way to a named one
  std::uint32_t checksum_ = 0;
};

}  // namespace warpmate
