// The sentences that tell an error's reason. They never name the better move, which the comment
// ends with.
#pragma once

#include <string>

#include "reason.hpp"

namespace warpmate {

/// With the error as its subject, in lower case: "loses the rook to the fork Nc7+".
std::string predicate_of(const LineFinding& finding, const Error& error);

/// Whole sentences, or nothing.
std::string words_for(const Reason& reason, const Error& error);

}  // namespace warpmate
