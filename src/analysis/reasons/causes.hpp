// What about the move itself made its punishment possible.
#pragma once

#include <string>
#include <string_view>

#include "error.hpp"

namespace warpmate {

/// Whether the first plies of the punishment were a threat already, and the move has no part in it.
bool ignores_threat(const Variation& punishment, int plies);

/// A sentence if the punishment starts by taking a man that the move has stopped defending.
std::string abandoned_guard(const Variation& punishment);

/// A rule of thumb for the opening that the move breaks and the better move keeps, if the lines
/// show the harm that the rule warns of; otherwise empty.
std::string_view broken_principle(const Error& error);

}  // namespace warpmate
