// The columns of each table, which docs/reports.md describes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/summary.hpp"
#include "report/tables/table.hpp"

namespace warpmate {

struct MoveRow {
  const GameRecord& game;
  const MoveRecord& move;
  std::size_t ply;  // from 1
};

struct CandidateRow {
  const MoveRow& played;
  std::size_t rank;  // from 1

  [[nodiscard]] const CandidateMove& candidate() const {
    return played.move.facts.candidates[rank - 1];
  }
};

struct TableOptions {
  std::vector<std::string> tags{};  // a column for each, from `GameRecord::tag_values`
  int lines = 0;                    // as in AnalysisSettings
};

/// These throw std::invalid_argument for a tag with the name of another column.
Table<MoveRow> make_move_table(const TableOptions& options);
Table<GameRecord> make_game_table(const TableOptions& options);
Table<RankedPlayer> make_player_table(const TableOptions& options);
Table<CandidateRow> make_candidate_table();
/// Adds the columns for boards and moves as numbers, which only a TableSink can ask for.
void add_board_columns(Table<MoveRow>& table);

column::Bitboards bitboards_of(const Position& position);

inline std::optional<int> value_in(Eval::Unit unit, const std::optional<Eval>& eval) {
  return eval && eval->unit == unit ? std::optional(eval->value) : std::nullopt;
}

/// In a game with Chess960 rights, castling is the king taking its rook.
std::string uci_of(Move move, const GameRecord& game);

inline std::string_view name_of(Phase phase) {
  return kPhaseNames[static_cast<std::size_t>(phase)];
}

}  // namespace warpmate
