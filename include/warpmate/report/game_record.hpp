// All that is known of one game, in typed form. The tables and the page are made from this alone.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "warpmate/analysis/assessment.hpp"
#include "warpmate/game/move_times.hpp"
#include "warpmate/game/result.hpp"
#include "warpmate/openings/opening.hpp"

namespace warpmate {

// Text is UTF-8, and empty where the game does not say.

struct PlayerRecord {
  std::string name;
  std::string written_name;  // the tag's bytes, which tell apart names that are not UTF-8
  std::optional<int> rating;
};

struct WrittenLine;

/// What the input says of a move.
struct Commentary {
  std::vector<int> glyphs;  // NAGs
  std::string comment;      // the words of its comments, without commands
  std::vector<WrittenLine> variations;
};

struct WrittenLine {
  std::string introduction;  // the comment before its first move
  std::vector<Move> moves;
  std::vector<Commentary> commentaries;  // one for each move
};

/// What a reader of the game sees beside a move: our notes, and apart from them all the others.
struct MoveRemarks {
  Mark mark = Mark::None;  // that `words` begin by naming
  std::string words{};
  std::vector<Move> better_line{};  // from the position before the move
  std::vector<Move> punishment{};   // from the position after it
  Commentary of_others{};
};

struct MoveRecord : AssessedMove {
  Move move;
  MoveFacts facts;  // only the mark, where there was no search
  MoveTimes times;
  std::optional<Eval> eval_before{};

  /// Among `facts.candidates`, from 1.
  [[nodiscard]] std::optional<int> rank() const {
    for (std::size_t i = 0; i < facts.candidates.size(); ++i) {
      if (facts.candidates[i].move == move) return static_cast<int>(i) + 1;
    }
    return std::nullopt;
  }
};

struct GameRecord {
  std::uint64_t number = 0;  // from 1, through all the inputs
  std::string site, event;
  std::string url;   // of the game, with http or https
  std::string date;  // YYYY-MM-DD, where the day is known
  std::optional<int> year;
  std::array<PlayerRecord, 2> players;  // by Color
  std::string_view speed;               // "bullet" to "correspondence"; the text is a constant
  std::optional<double> seconds, increment;
  pgn::Result result{};
  Outcome outcome{};
  Opening opening;
  std::vector<std::string> tag_values;  // of the tags that were asked for as columns
  std::optional<Color> student;         // the side of the player whom a report is about

  Position start{};
  std::vector<MoveRecord> moves;  // of the main line
  /// For the start and then for each move, or none at all where they were not asked for.
  std::vector<MoveRemarks> remarks;
  std::optional<int> middlegame_ply, endgame_ply, turning_ply;  // as in GameAssessment
  std::array<Performances, 2> performances;                     // by Color
  std::vector<Puzzle> puzzles;
};

// These are part of the output format. Where there is nothing to name, they are empty.
std::string_view name_of(Judgement judgement);
std::string_view name_of(Mark mark);
std::string name_of(LineMotif motif);
/// Of its first motif.
std::string name_of(const MoveFacts& facts);

}  // namespace warpmate
