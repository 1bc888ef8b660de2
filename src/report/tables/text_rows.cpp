#include <fmt/format.h>

#include <ranges>

#include "io/json_writer.hpp"
#include "io/utf8.hpp"
#include "report/tables/rows.hpp"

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

}  // namespace warpmate
