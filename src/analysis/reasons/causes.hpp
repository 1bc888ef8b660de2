// What about the move itself made its punishment possible.
#pragma once

#include "error.hpp"

namespace warpmate {

/// Whether the first plies of the punishment were a threat already, and the move has no part in it.
bool ignores_threat(const Variation& punishment, int plies);

/// Whether the punishment starts by taking a man that the move has stopped defending.
bool abandons_guard(const Variation& punishment);

/// The rules of thumb for the opening.
enum class Principle : std::uint8_t {
  None,
  CastleEarly,
  NoEarlyQueen,
  KnightsBeforeBishops,
  NoPieceTwice,
  CentrePawnsFirst,
};

/// One that the move breaks and the better move keeps, if the lines show the harm that it warns of.
Principle broken_principle(const Error& error);

}  // namespace warpmate
