// A puzzle as a row in the form of Lichess's database, and as a game from a FEN.
#pragma once

#include <string>

#include "report/table.hpp"
#include "warpmate/report/game_record.hpp"

namespace warpmate {

struct PuzzleRow {
  const GameRecord& game;
  const Puzzle& puzzle;

  /// The opponent's move that sets the puzzle.
  [[nodiscard]] const MoveRecord& lead_up() const { return game.moves[puzzle.ply]; }
  /// What the solver faces.
  [[nodiscard]] Position position() const { return lead_up().before.after(lead_up().move); }
};

Table<PuzzleRow> make_puzzle_table();
void write_puzzle_game(std::string& out, const PuzzleRow& row);

/// What makes two puzzles the same: the FEN that the solver faces, without its counters.
std::string position_to_solve(const PuzzleRow& row);

}  // namespace warpmate
