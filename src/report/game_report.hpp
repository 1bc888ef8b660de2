// All that the tables and the page say of one game.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "game/outcome.hpp"
#include "report/openings.hpp"
#include "warpmate/analysis/assessment.hpp"

namespace warpmate {

/// What an annotated game's text does not hold. Empty where there was no search.
struct SearchFacts {
  std::vector<MoveFacts> moves;
  std::vector<Puzzle> puzzles;
};

struct GameReport {
  /// For a game whose status is Ok. Its evals are those in its comments.
  GameReport(const CheckedGame& checked, std::uint64_t ordinal, const SearchFacts& searched,
             const OpeningBook& book);

  const CheckedGame& game;
  std::uint64_t number;  // from 1, through all the inputs
  const SearchFacts& facts;
  GameAssessment story;
  Opening opening;
  Outcome outcome;
  std::array<std::string, 2> players;
  std::array<std::optional<int>, 2> ratings;
  std::vector<std::optional<double>> clocks;  // in seconds, after each move
};

/// As UTF-8. Empty if it is missing, or is only question marks.
std::string known_tag(const CheckedGame& game, std::string_view name);

}  // namespace warpmate
