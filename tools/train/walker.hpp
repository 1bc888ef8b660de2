// Makes positions like those that a search visits, by plausible random moves from games.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "games.hpp"
#include "teacher.hpp"
#include "walk.hpp"

namespace warpmate::train {

/// The search plays out checks and winning captures, so the network need not know them.
bool is_quiet(const Position& position);

class Walker {
 public:
  /// Learns from the games how often each kind of move is played where it is legal. Walks start
  /// with at most `most_men` men. Throws std::invalid_argument if no game has so few.
  Walker(std::span<const Game> games, int most_men, Teacher& teacher, std::uint64_t seed);

  /// Each starts somewhere in a game, and follows it for a few plies. About a quarter of the
  /// `count` end too soon, and are left out.
  std::vector<Walk> take(std::size_t count);

 private:
  Walk start();
  void finish(Walk& walk);
  Move choose(const Position& position);

  std::span<const Game> games_;
  Teacher& teacher_;
  /// The positions that a walk may start from, as a game and a ply. Endings may be there twice.
  std::vector<std::array<std::uint32_t, 2>> starts_;
  std::vector<std::uint16_t> weights_;
  Random random_;
};

}  // namespace warpmate::train
