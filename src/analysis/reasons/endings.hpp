// Errors that change a game's result without losing material: draws allowed, and bad trades.
#pragma once

#include "error.hpp"

namespace warpmate {

/// Scores from this one on should win.
inline constexpr Score kWinningScore = 200;

/// A win thrown away by stalemate, a repetition or too little material, which the line shows.
std::optional<Reason> forced_draw(const Error& error);
/// A loss where the better line draws by one of those rules.
std::optional<Reason> missed_draw(const Error& error);
/// A trade, which the better line avoids, into an ending that is lost, or no longer won.
std::optional<Reason> bad_trade(const Error& error);
/// A won ending that has become level.
std::optional<Reason> drawn_ending(const Error& error);

}  // namespace warpmate
