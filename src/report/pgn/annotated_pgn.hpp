// A game with our notes, as docs/formats.md describes it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/analyse.hpp"
#include "analysis/effort.hpp"
#include "game/checked_game.hpp"
#include "warpmate/report/game_record.hpp"

namespace warpmate {

inline constexpr int kAnnotatedPgnFormat = 2;

/// Where a game's evals come from.
struct Authors {
  std::string network;  // its id, unless an engine does all the searching
  std::string engine;
  bool kept_evals;
  /// All else that decides the notes, a field of the tag for each: "book 5d21e0", "lines 3".
  std::vector<std::string> details{};
  std::string limit{};  // an engine's, in place of nodes: "depth 12"
};

/// The value of the Warpmate tag: "format 2; effort standard; net 3f9a1c; search 2".
std::string provenance(const Effort& effort, const Authors& authors);

/// These are for a game whose status is Ok. One that would grow too long to be read again is copied
/// unchanged, and the answer is then false.
bool write_converted(std::string& out, const CheckedGame& game, Notation notation);
/// The same, and such a game also becomes invalid, with an error that says why.
bool write_or_refuse(std::string& out, CheckedGame& game, Notation notation);
/// Drops its comments, glyphs and variations, and the tags that say whose they were.
void strip(CheckedGame& game);
/// Sets ECO and Opening where they say nothing.
void add_opening_tags(CheckedGame& game, const Opening& opening);

struct AddedNotes {
  bool has_marks_of_others = false;
  std::vector<MoveRemarks> remarks;  // for `GameRecord::remarks`, if they were asked for
};
/// Puts the notes among its tags and tokens, in place of those of an earlier run.
AddedNotes add_notes(CheckedGame& game, const GameNotes& notes, std::string_view provenance,
                     bool wants_remarks = false);

}  // namespace warpmate
