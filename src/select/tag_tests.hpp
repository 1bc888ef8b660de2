// The criteria that a game's tags decide.
#pragma once

#include <functional>
#include <vector>

#include "pgn/game.hpp"
#include "select/criteria.hpp"

namespace warpmate {

class Aliases;

using TagTest = std::function<Fit(const pgn::Game&)>;
/// A game passes if it passes one test of each group.
using TagTests = std::vector<std::vector<TagTest>>;

/// Each of `criteria.tags` is NAME=VALUE, NAME~REGEX, NAME!=VALUE, NAME>=N or NAME<=N. For one
/// name, any = or ~ may hold, and all the others must. Throws std::invalid_argument, naming the
/// option, for a criterion that cannot be read. The aliases, if there are any, must outlive the
/// tests.
TagTests tests_of_tags(const Criteria& criteria, const Aliases* aliases = nullptr);

}  // namespace warpmate
