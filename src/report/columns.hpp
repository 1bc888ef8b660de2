// The columns of each table, which docs/reports.md describes.
#pragma once

#include <string_view>

#include "report/summary.hpp"
#include "report/table.hpp"

namespace warpmate {

struct MoveRow {
  const GameRecord& game;
  const MoveRecord& move;
  std::size_t ply;  // from 1
};

struct PuzzleRow {
  const GameRecord& game;
  const Puzzle& puzzle;

  [[nodiscard]] const MoveRecord& error() const { return game.moves[puzzle.ply]; }
};

const Table<MoveRow>& move_table();
const Table<GameRecord>& game_table();
const Table<PuzzleRow>& puzzle_table();
const Table<RankedPlayer>& player_table();

void write_move_rows(std::string& out, RowFormat format, const GameRecord& game);

/// What makes two puzzles the same: the FEN that the solver faces, without its counters.
std::string position_to_solve(const PuzzleRow& row);

}  // namespace warpmate
