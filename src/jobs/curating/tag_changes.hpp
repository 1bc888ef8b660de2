// `convert --set-tag` and `--drop-tag`.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "game/checked_game.hpp"

namespace warpmate {

class TagChanges {
 public:
  /// Each of `set` is NAME=VALUE. Throws std::invalid_argument for a change that would spoil games.
  TagChanges(std::span<const std::string> set, std::span<const std::string> dropped);

  /// This must outlive the game.
  void apply(CheckedGame& game) const;
  /// For a game that is copied as it stands. A dropped tag stays, with the value "?", since the
  /// tags may be all that parts a damaged game from the one before.
  pgn::Record changed_record(CheckedGame& game) const;

 private:
  [[nodiscard]] bool sets(std::string_view name) const;

  std::vector<std::pair<std::string, std::string>> set_;
  std::vector<std::string> dropped_;
};

}  // namespace warpmate
