// Errors that change a game's result without losing material: draws, and trades into an ending.
#pragma once

#include "error.hpp"
#include "warpmate/analysis/notes.hpp"

namespace warpmate {

struct Draw {
  enum class By : std::uint8_t {
    Stalemate,
    Repetition,
    PerpetualCheck,
    InsufficientMaterial,
    FiftyMoves
  };

  By by;
  int plies;  // of its line

  [[nodiscard]] Motif motif() const;
};

struct Trade {
  enum class Ending : std::uint8_t { Lost, Level, Won };

  Ending ending;  // for the player who errs
  int plies;      // of its line
};

/// A win thrown away by a draw that the punishment shows.
std::optional<Draw> allowed_draw(const Error& error);
/// A loss where the better line shows a draw.
std::optional<Draw> missed_draw(const Error& error);
/// A trade, which the better line avoids, into an ending that is lost, or no longer won.
std::optional<Trade> bad_trade(const Error& error);
/// The better line's trade into a won pawn ending, where the move played does not win.
std::optional<Trade> missed_trade(const Error& error);
/// Whether a won ending has become level.
bool lets_ending_be_held(const Error& error);

}  // namespace warpmate
