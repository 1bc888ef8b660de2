// What a game's tags say of its time control, in the forms that docs/input.md lists.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "pgn/game.hpp"
#include "warpmate/chess/types.hpp"

namespace warpmate {

/// Times are in seconds.
struct TimeControl {
  struct Period {
    int moves = 0;                    // 0 for the rest of the game, or where it is not said
    std::optional<double> increment;  // nothing where the period is not understood
  };

  // These three are of the first period. The last period repeats, if it has a count of moves.
  double seconds = 0;
  double increment = 0;
  int moves = 0;
  std::vector<Period> later{};

  /// What a player's clock gains with the move of that number. Nothing where it is unknown, as it
  /// is for the last move of a period: clocks differ in when they add the next period's time.
  [[nodiscard]] std::optional<double> gain_at(int move_number) const;
};

/// Nothing where it is not understood. Clocks decide whether "90+30" means minutes.
std::optional<TimeControl> time_control_of(const pgn::Game& game);
/// By that player's own tag, as in an Armageddon game, or else `of_game`.
std::optional<TimeControl> time_control_of(const pgn::Game& game, Color player,
                                           const std::optional<TimeControl>& of_game);

inline constexpr auto kSpeeds =
    std::to_array<std::string_view>({"bullet", "blitz", "rapid", "classical", "correspondence"});

/// By Lichess's rule, on the time for 40 moves. Empty where it is unknown.
std::string_view speed_of(const pgn::Game& game, const std::optional<TimeControl>& control);
/// Also true for a game whose moves are not parsed yet, if its clocks could make it so. Nothing
/// where its speed is unknown.
std::optional<bool> may_have_speed(const pgn::Game& game, std::string_view speed);

}  // namespace warpmate
