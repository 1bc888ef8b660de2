#include "report/tables/evaluations.hpp"

#include <fmt/format.h>

#include <ranges>

#include "game/position_line.hpp"
#include "io/utf8.hpp"
#include "report/tables/columns.hpp"
#include "report/tables/rows.hpp"
#include "warpmate/notation/san.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

std::vector<std::string> uci_words(std::span<const Move> moves, const Position& start) {
  std::vector<std::string> words;
  words.reserve(moves.size());
  for (const Move move : moves) words.push_back(to_uci(move, has_chess960_rights(start)));
  return words;
}

void write_lines(io::JsonWriter& json, std::span<const ScoredLine> lines, const Position& start) {
  json.begin_array();
  for (const ScoredLine& line : lines) {
    const std::vector<std::string> pv = uci_words(line.moves, start);
    json.begin_object();
    json.field("move", pv.front());
    json.field_if(!line.eval.is_mate(), "cp", line.eval.value);
    json.field_if(line.eval.is_mate(), "mate", line.eval.value);
    json.field("pv", pv);
    json.end_object();
  }
  json.end_array();
}

/// Empty for a valid position.
std::string_view error_of(const CheckedGame& position) {
  for (const pgn::Diagnostic& diagnostic : position.diagnostics.all() | std::views::reverse) {
    if (severity_of(diagnostic.code) == pgn::Severity::Error) return diagnostic.message;
  }
  return "";
}

std::string uci_text(std::span<const Move> moves, const CheckedGame& position) {
  return fmt::to_string(fmt::join(uci_words(moves, position.end), " "));
}

std::string first_move_of(std::span<const Move> moves, const CheckedGame& position) {
  return uci_text(moves.first(moves.empty() ? 0 : 1), position);
}

template <typename Value>
std::optional<Value> if_valid(const EvaluationRow& row, Value value) {
  return row.position.status == GameStatus::Ok ? std::optional(value) : std::nullopt;
}

}  // namespace

std::string evaluation_line(const CheckedGame& position, const Evaluation& evaluation) {
  const auto row_of = [&](Eval eval, std::span<const Move> moves) {
    std::string row = to_fen(position.end) + '\t' + eval_text(eval);
    Position reached = position.end;
    char separator = '\t';
    for (const Move move : moves) {
      (row += separator) += to_san(reached, move);
      reached = reached.after(move);
      separator = ' ';
    }
    return row;
  };
  std::string text = row_of(evaluation.eval, evaluation.line);
  if (evaluation.is_test) {
    const std::optional<bool> is_solved = evaluation.is_solved;
    const std::string id = io::printable(pgn::trim(read_id(position)));
    // A spreadsheet would take off a quote, and might find a formula behind it.
    const bool needs_guard = looks_like_formula(id) || id.starts_with('"');
    text += fmt::format("{}\t{}\t{}{}", evaluation.line.empty() ? "\t" : "",
                        is_solved ? (*is_solved ? "solved" : "unsolved") : "",
                        needs_guard ? "'" : "", id);
  }
  if (!evaluation.lines) return text;
  for (const ScoredLine& line : *evaluation.lines | std::views::drop(1))
    (text += '\n') += row_of(line.eval, line.moves);
  return text;
}

std::string evaluation_json(const CheckedGame& position, const Evaluation& evaluation) {
  const bool ok = position.status == GameStatus::Ok;
  const std::vector<std::string> pv = uci_words(evaluation.line, position.end);
  std::string row;
  io::JsonWriter json(row);
  json.begin_object();
  json.field("file", position.file);
  json.field("line", position.line);
  json.field_if(ok, "fen", ok ? to_fen(position.end) : "");
  json.field_if(ok && !evaluation.eval.is_mate(), "cp", evaluation.eval.value);
  json.field_if(ok && evaluation.eval.is_mate(), "mate", evaluation.eval.value);
  json.field_if(!pv.empty(), "best", pv.empty() ? "" : pv.front());
  json.field_if(ok, "pv", pv);
  json.field_if(ok, "depth", evaluation.depth);
  json.field_if(ok, "nodes", evaluation.nodes);
  const std::string_view error = error_of(position);
  json.field_if(!error.empty(), "error", error);
  if (evaluation.is_test) json.field("solved", evaluation.is_solved);
  const std::string_view id = read_id(position);
  json.field_if(!id.empty(), "id", id);
  if (evaluation.lines) {
    json.key("lines");
    ok ? write_lines(json, *evaluation.lines, position.end) : json.value(std::nullopt);
  }
  json.field("input", line_of(position));
  const bool is_mated = ok && position.ending == Ending::Checkmate;
  json.field_if(is_mated, "winner",
                position.end.side_to_move() == Color::White ? "black" : "white");
  json.end_object();
  return row;
}

Table<EvaluationRow> make_evaluation_table() {
  using namespace column;
  using Row = const EvaluationRow&;
  using Unit = Eval::Unit;
  Table<EvaluationRow> table;
  table.add<Integer>(
      "cp", [](Row row) { return value_in(Unit::Centipawns, if_valid(row, row.evaluation.eval)); });
  table.add<Integer>("mate", [](Row row) {
    return value_in(Unit::MovesToMate, if_valid(row, row.evaluation.eval));
  });
  table.add<Word>("best", [](Row row) { return first_move_of(row.evaluation.line, row.position); });
  table.add<Words>("pv", [](Row row) { return uci_text(row.evaluation.line, row.position); });
  table.add<Integer>("depth", [](Row row) { return if_valid(row, row.evaluation.depth); });
  table.add<Integer>("nodes", [](Row row) { return if_valid(row, row.evaluation.nodes); });
  table.add<Text>("error", [](Row row) { return io::as_utf8(error_of(row.position)); });
  table.add<Word>("solved", [](Row row) {
    const std::optional<bool> is_solved = row.evaluation.is_solved;
    return is_solved ? (*is_solved ? "true" : "false") : "";
  });
  return table;
}

Table<LineRow> make_line_table() {
  using namespace column;
  using Row = const LineRow&;
  using Unit = Eval::Unit;
  Table<LineRow> table;
  table.add<Integer>("position", [](Row row) { return row.position.number; });
  table.add<Word>("move", [](Row row) { return first_move_of(row.line.moves, row.position); });
  table.add<Integer>("cp", [](Row row) { return value_in(Unit::Centipawns, row.line.eval); });
  table.add<Integer>("mate", [](Row row) { return value_in(Unit::MovesToMate, row.line.eval); });
  table.add<Words>("pv", [](Row row) { return uci_text(row.line.moves, row.position); });
  return table;
}

}  // namespace warpmate
