#include "report/comment_commands.hpp"
#include "report/rows.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {

std::string diagnostic_line(const CheckedGame& game, const pgn::Diagnostic& diagnostic) {
  std::string line(game.file);
  line.append(":").append(std::to_string(diagnostic.place.line));
  line.append(":").append(std::to_string(diagnostic.place.column));
  line.append(": ").append(name_of(severity_of(diagnostic.code)));
  line.append(game.is_position ? ": position " : ": game ").append(std::to_string(game.number));
  if (!game.is_position) {
    line.append(" (").append(pgn::excerpt(game.written.tag_value("White").value_or("?")));
    line.append(" - ").append(pgn::excerpt(game.written.tag_value("Black").value_or("?"))) += ')';
  }
  return pgn::printable(line.append(": ").append(diagnostic.message));
}

std::string evaluation_line(const CheckedGame& position, const Evaluation& evaluation) {
  std::string line = to_fen(position.end) + '\t' + eval_text(evaluation.eval);
  Position reached = position.end;
  char separator = '\t';
  for (const Move move : evaluation.line) {
    (line += separator) += to_san(reached, move);
    reached = reached.after(move);
    separator = ' ';
  }
  return line;
}

}  // namespace warpmate
