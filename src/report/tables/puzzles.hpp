// A puzzle as a row in the form of Lichess's database, and as a game from a FEN.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/tables/table.hpp"
#include "warpmate/report/game_record.hpp"

namespace warpmate {

struct PuzzleRow {
  const GameRecord& game;
  const Puzzle& puzzle;

  /// The opponent's move that sets the puzzle.
  [[nodiscard]] const MoveRecord& lead_up() const { return game.moves[puzzle.ply]; }
  /// Before the move at that place in `Puzzle::moves`. By default it is what the solver faces.
  [[nodiscard]] Position position(std::size_t place = 1) const;
  /// The moves that are right at one of the solver's places, with that of the solution first.
  [[nodiscard]] std::vector<Move> answers(std::size_t place) const;
  /// The number of the solver's moves, if the solution ends in mate.
  [[nodiscard]] std::optional<std::size_t> mate_length() const;
};

Table<PuzzleRow> make_puzzle_table();
void write_puzzle_game(std::string& out, const PuzzleRow& row);

/// What makes two puzzles the same: the FEN that the solver faces, without its counters.
std::string position_to_solve(const PuzzleRow& row);

}  // namespace warpmate
