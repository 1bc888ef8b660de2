// From a game and its evals to the record from which the tables and the page are made.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "game/checked_game.hpp"
#include "game/facts/evals.hpp"
#include "openings/names.hpp"
#include "report/record_parts.hpp"
#include "warpmate/report/game_record.hpp"

namespace warpmate {

/// What a search found, and an annotated game's text does not hold.
struct SearchFacts {
  std::vector<MoveFacts> moves;  // one for each move, or none
  std::vector<Puzzle> puzzles;
  std::optional<Opening> opening{};  // if the job had tables of openings
  bool has_marks = false;            // the first parts had none
};

Evals evals_of(const GameNotes& notes);
SearchFacts facts_of(const GameNotes& notes);

/// For a game whose status is Ok. The evals are those of `read_evals` or `evals_of`.
GameRecord record_of(const CheckedGame& game, std::uint64_t number, const Evals& evals,
                     const SearchFacts& facts, const OpeningNames& names,
                     RecordParts parts = part::kAll);
/// For `GameRecord::remarks`. Ours are known by their markers.
std::vector<MoveRemarks> remarks_of(const CheckedGame& game, const GameRecord& record);

}  // namespace warpmate
