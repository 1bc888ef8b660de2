// Lines of a FEN with `;D1 20`, `perft1 20;` or `,20,400` after it, and blocks of `id`, `epd` and
// `perft` lines.
#include <algorithm>

#include "notation/fields.hpp"
#include "notation/names.hpp"
#include "perft/suite.hpp"
#include "pgn/text.hpp"

namespace warpmate {
namespace {

std::string_view trimmed(std::string_view text) {
  const std::string_view first = take_field(text);
  std::string_view last = first;
  for (std::string_view field; !(field = take_field(text)).empty();) last = field;
  return {first.begin(), last.end()};
}

bool is_number(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

/// The depth that `D5` or `perft5` names; empty for any other word.
std::string_view depth_of(std::string_view word) {
  if (word.ends_with(':')) word.remove_suffix(1);
  for (const std::string_view prefix : {"D", "d", "perft"}) {
    if (word.starts_with(prefix) && is_number(word.substr(prefix.size()))) {
      return word.substr(prefix.size());
    }
  }
  return {};
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

void read_count_list(std::string_view list, SuiteRow& row) {
  for (int depth = 1; !list.empty(); ++depth) {
    const std::string_view count = trimmed(take_until(list, ','));
    if (!count.empty()) row.add_count(std::to_string(depth), count);
  }
}

/// `D2=400`, `depth 2: 400` or `Perft(2) 400`, which must not pass for a remark.
bool is_count_in_other_form(std::string_view operation) {
  const std::string text = pgn::folded(operation);
  const std::size_t depth = text.find_first_of("0123456789");
  if (depth == std::string::npos) return false;
  const std::string_view name =
      std::string_view(text).substr(0, text.find_first_of("( \t:=0123456789"));
  return (name == "d" || name == "depth" || name == "perft") &&
         text.find_first_not_of("() \t:=,-0123456789", name.size()) == std::string::npos &&
         !is_number(trimmed(std::string_view(text).substr(depth)));
}

/// Those that say which position is meant, or are checked against it, each after a semicolon.
std::string operations_with_moves(std::string_view operations) {
  std::string kept;
  while (!operations.empty()) {
    const std::string_view operation = take_until(operations, ';');
    std::string_view operands = operation;
    const std::string_view opcode = take_field(operands);
    if (opcode == "moves" || opcode == "bm" || opcode == "am") (kept += ';') += operation;
  }
  return kept;
}

/// An operation that does not start with a depth is a remark, or EPD's own.
void read_operations(std::string_view operations, SuiteRow& row) {
  while (!operations.empty()) {
    std::string_view operation = take_until(operations, ';');
    if (is_number(trimmed(operation))) row.fail("a count has no depth; write it as D1 20");
    std::string_view word = take_field(operation);
    for (; !depth_of(word).empty(); word = take_field(operation)) {
      row.add_count(depth_of(word), take_field(operation));
    }
    if (!word.empty() && is_count_in_other_form(trimmed({word.begin(), operation.end()})))
      row.fail("a count is in a form that is not known; write it as D1 20");
    if (is_number(word) && !row.counts.empty() && trimmed(operation).empty()) {
      row.fail("a count has spaces in it, or no depth");
    }
  }
}

void read_row(std::string line, SuiteRow& row) {
  std::ranges::replace(line, '"', ' ');
  line.resize(std::min(line.find(" #"), line.size()));
  // The FEN ends at a separator, or at a depth that follows its four fields.
  constexpr int kFenFields = 4;
  std::string_view fen = std::string_view(line).substr(0, line.find_first_of(";,"));
  std::string_view rest = fen;
  for (int field = 0; !rest.empty(); ++field) {
    const std::string_view word = take_field(rest);
    if (field >= kFenFields && !depth_of(word).empty()) {
      fen = {fen.begin(), word.begin()};
      break;
    }
  }
  rest = std::string_view(line).substr(fen.size());
  row.read_position(std::string(fen) + operations_with_moves(rest));
  if (rest.starts_with(',')) {
    read_count_list(rest.substr(1), row);
  } else {
    read_operations(rest, row);
  }
}

}  // namespace

void read_suite_line(std::string_view line, std::uint64_t number, std::vector<SuiteRow>& rows) {
  std::string_view rest = line;
  const std::string_view word = take_field(rest);
  if (word.empty() || word == "id" || word.starts_with('#') || word.starts_with("//")) return;
  if (word != "perft" || rows.empty()) rows.emplace_back().line = number;
  if (word != "perft") {
    read_row(std::string(word == "epd" ? rest : line), rows.back());
    return;
  }
  if (rows.back().line == number) rows.back().fail("no `epd` line comes before this count");
  const std::string_view depth = take_field(rest);
  rows.back().add_count(depth, trimmed(take_until(rest, '#')));
}

}  // namespace warpmate
