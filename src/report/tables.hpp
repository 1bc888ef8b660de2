// The tables that have rows for each game. docs/reports.md describes their columns.
#pragma once

#include <string>

#include "report/game_report.hpp"
#include "report/row.hpp"

namespace warpmate {

using RowWriter = void (*)(std::string& out, RowFormat format, const GameReport& report);

void write_move_rows(std::string& out, RowFormat format, const GameReport& report);
void write_game_row(std::string& out, RowFormat format, const GameReport& report);
void write_puzzle_rows(std::string& out, RowFormat format, const GameReport& report);

/// The first line of a CSV file.
std::string header_of(RowWriter writer);

/// Accuracy, ACPL and the counts of errors.
void write_performance(TableRow& row, const Performance& performance);

}  // namespace warpmate
