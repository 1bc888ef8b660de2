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

  /// For a game whose status is Ok, which this must outlive.
  void apply(CheckedGame& game) const;

 private:
  std::vector<std::pair<std::string, std::string>> set_;
  std::vector<std::string> dropped_;
};

}  // namespace warpmate
