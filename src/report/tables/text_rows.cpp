#include <fmt/format.h>

#include <ranges>

#include "io/json_writer.hpp"
#include "io/utf8.hpp"
#include "report/tables/csv_row.hpp"
#include "report/tables/rows.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {

std::string eval_text(Eval eval) {
  if (eval.is_mate()) return fmt::format("#{}", eval.value);
  std::string text;
  io::append_number(text, io::Decimal{eval.value / 100.0, eval.value % 10 == 0 ? 1 : 2});
  return text;
}

std::string diagnostic_line(const CheckedGame& game, const pgn::Diagnostic& diagnostic) {
  const auto player = [&](std::string_view tag) {
    return pgn::excerpt(game.written.tag_value(tag).value_or("?"));
  };
  const std::string subject = game.is_position ? fmt::format("position {}", game.number)
                                               : fmt::format("game {} ({} - {})", game.number,
                                                             player("White"), player("Black"));
  return io::printable(fmt::format("{}:{}:{}: {}: {}: {}", game.file, diagnostic.place.line,
                                   diagnostic.place.column, name_of(severity_of(diagnostic.code)),
                                   subject, diagnostic.message));
}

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
  if (evaluation.test_id) {
    const std::optional<bool> is_solved = evaluation.is_solved;
    const std::string id = io::printable(pgn::trim(*evaluation.test_id));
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

}  // namespace warpmate
