// The [%wm] command, which proves which of a move's notes are ours. docs/formats.md describes it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/checked_game.hpp"
#include "report/pgn/remarks.hpp"

namespace warpmate {

/// How a mark shows in PGN. One without a word does not.
struct Verdict {
  Mark mark;
  int glyph;
  std::string_view word;
};
Verdict verdict_of(Mark mark);

/// What we add to one move, apart from its eval.
struct OwnNotes {
  int glyph = 0;
  std::string words;  // whole sentences, the first of which is the verdict
  std::vector<std::vector<Move>> lines;

  [[nodiscard]] MoveRemarks remarks_on(Move played, Commentary of_others) const;
};

/// Other programs change the blanks of a comment, so words are compared without them.
std::string without_blanks(std::string_view text);

/// The marks that an earlier run gave, as `MainLine::earlier_marks` has them.
std::vector<std::optional<Mark>> earlier_marks(const CheckedGame& game);

/// A marker without notes. It says that a move has no mark, whatever its evals suggest.
std::string withholding_comment();

/// The marker, and then the words.
std::string marked_comment(const OwnNotes& notes);

/// Takes out the markers, and whatever they prove to be ours. All else stays, in doubt too.
OwnNotes take_own_notes(MoveAnnotations& annotations, const Position& before);

}  // namespace warpmate
