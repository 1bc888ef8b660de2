// The order that `convert --sort` gives games.
#pragma once

#include <atomic>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "game/checked_game.hpp"

namespace warpmate {

class SortOrder {
 public:
  /// "date,-rating". Throws std::invalid_argument.
  explicit SortOrder(std::string_view keys);

  /// Bytes that compare as the games do. A game that lacks a value comes after those that have one,
  /// also where the order falls. On any thread.
  [[nodiscard]] std::string rank_of(const CheckedGame& game) const;
  /// The keys for which no game has had a value.
  [[nodiscard]] std::vector<std::string> idle_keys() const;

 private:
  struct Field {
    std::string name;
    bool falls = false;
    mutable std::atomic<bool> was_found = false;
  };

  std::deque<Field> fields_;
};

}  // namespace warpmate
