// After a game on an electronic board, the arbiter puts both kings in the centre to give the
// result. The board may record that as a last move or two.
#pragma once

#include <span>

#include "game/algebraic.hpp"

namespace warpmate {

/// Whether the rest of a main line, which starts with a move that cannot be played, is only that.
bool is_result_signal(std::span<pgn::Token> rest, const Position& position,
                      AlgebraicReader& reader);

/// The tokens that take its place: a comment that points to `note`, and what was written about it.
std::vector<pgn::Token> signal_as_comments(const std::vector<pgn::Token>& tokens, std::size_t first,
                                           std::string& note);

}  // namespace warpmate
