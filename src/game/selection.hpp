// Which games a command wants.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "pgn/game.hpp"
#include "warpmate/chess/position.hpp"

namespace warpmate {

/// As the user typed them. A game must meet every criterion, and one entry of each list.
struct Criteria {
  static constexpr std::int64_t kAny = std::numeric_limits<std::int32_t>::max();

  std::vector<std::string> players, whites, blacks;
  std::string colour;  // of the players
  std::int64_t min_rating = 0, max_rating = kAny;
  std::string since, until;
  std::vector<std::string> ecos, results, time_controls;
  std::vector<std::string> tags;  // NAME=VALUE; one for each name
  std::int64_t min_plies = 0, max_plies = kAny;
  std::vector<std::string> positions;

  bool operator==(const Criteria&) const = default;
};

/// A text that differs wherever the criteria do.
std::string describe(const Criteria& criteria);

/// From the best to the worst.
enum class Fit : std::uint8_t {
  Passes,
  Unplayable,     // its moves would decide, and cannot be replayed
  TagUnreadable,  // a date, a rating, an ECO code or a time control would decide, and is unknown
  Fails,
};

class Selection {
 public:
  /// Throws std::invalid_argument, naming the option, for a criterion that cannot be read.
  explicit Selection(const Criteria& criteria);

  [[nodiscard]] Fit fit_of_tags(const pgn::Game& game) const;
  [[nodiscard]] bool needs_moves() const;
  [[nodiscard]] bool fits_moves(const Position& start, std::span<const Move> moves) const;

  using Test = std::function<Fit(const pgn::Game&)>;

 private:
  /// A game passes if it passes one test of each group.
  std::vector<std::vector<Test>> groups_;
  std::int64_t min_plies_, max_plies_;
  std::vector<Position> positions_;
};

}  // namespace warpmate
