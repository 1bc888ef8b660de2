// Which games a command wants, as the user said it.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "game/game_filter.hpp"

namespace warpmate {

class TagList;

/// A game must meet every criterion, and one entry of each list.
struct Criteria {
  static constexpr std::int64_t kAny = std::numeric_limits<std::int32_t>::max();

  std::vector<std::string> players, exact_players, whites, blacks;
  std::string colour;  // of the players
  std::int64_t min_rating = 0, max_rating = kAny;
  std::string since, until;
  std::vector<std::string> ecos, results, time_controls;
  std::vector<std::string> tags;  // see `tests_of_tags`
  std::vector<std::shared_ptr<const TagList>> tag_lists;
  std::int64_t min_plies = 0, max_plies = kAny;
  std::vector<std::string> positions, materials, patterns, outcomes;
  bool needs_evals = false;
  bool needs_valid = false;
  /// Whether the games that cannot be replayed are left out, even by an inverted selection.
  bool has_rejects = false;
  std::string sample;
  std::int64_t seed = 0;
  bool is_inverted = false;  // then a game must fail a criterion

  /// Before any inverting.
  [[nodiscard]] bool leaves_out_unplayable() const {
    return needs_valid || (has_rejects && !is_inverted);
  }
  bool operator==(const Criteria&) const = default;
};

/// A text that differs wherever the criteria do. Checkpoints and parts store it.
std::string describe(const Criteria& criteria);

/// Throws std::invalid_argument for an option's value that cannot be read.
[[noreturn]] void refuse_value(std::string_view option, std::string_view value,
                               std::string_view expected);

}  // namespace warpmate
