// All that is known of one game, in typed form. The tables and the page are made from this alone.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "warpmate/analysis/assessment.hpp"
#include "warpmate/game/result.hpp"

namespace warpmate {

// Text is UTF-8, and empty where the game does not say.

struct Opening {
  std::string eco;
  std::string name;
  /// How many plies had been played when the game was last in a line of the tables of openings.
  std::optional<int> theory_plies{};
};

struct PlayerRecord {
  std::string name;
  std::string written_name;  // the tag's bytes, which tell apart names that are not UTF-8
  std::optional<int> rating;
};

/// What a reader of the game sees beside a move.
struct MoveRemarks {
  int glyph = 0;           // the first NAG from 1 to 6, or 0
  std::string comment;     // the words of its comments, without commands
  std::vector<Move> line;  // for an error, the variation that shows the better move
};

struct MoveRecord : AssessedMove {
  Move move;
  MoveFacts facts;              // only the mark, where there was no search
  std::optional<double> clock;  // the mover's seconds after it
};

struct GameRecord {
  std::uint64_t number = 0;  // from 1, through all the inputs
  std::string site, event;
  std::string date;  // YYYY-MM-DD, where the day is known
  std::optional<int> year;
  std::array<PlayerRecord, 2> players;  // by Color
  std::string_view speed;               // "bullet" to "correspondence"; the text is a constant
  std::optional<double> seconds, increment;
  pgn::Result result{};
  Outcome outcome{};
  Opening opening;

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
std::string name_of(const MoveFacts& facts);

}  // namespace warpmate
