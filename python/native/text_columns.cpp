#include "text_columns.hpp"

#include <algorithm>
#include <stdexcept>

#include "io/stream.hpp"
#include "pgn/text.hpp"
#include "pgn/writer.hpp"

namespace warpmate::python {
namespace {

void append_tag(std::string& out, std::string_view name, std::string_view value) {
  ((out += '[') += name) += " \"";
  const auto is_special = [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; };
  if (std::ranges::none_of(value, is_special)) {
    out += value;
  } else {
    out += pgn::escaped_value(io::printable(value));
  }
  out += "\"]\n";
}

}  // namespace

std::optional<std::string_view> TextColumn::at(std::size_t row) const {
  row += first_row;
  const bool has_row = row + 1 < offsets.size() && (validity.empty() || row / 8 < validity.size());
  if (has_row && !validity.empty() && (validity[row / 8] >> row % 8 & 1) == 0) return std::nullopt;
  if (!has_row || offsets[row] < 0 || offsets[row] > offsets[row + 1] ||
      offsets[row + 1] > std::ssize(text))
    throw std::invalid_argument("the column " + name + " is not valid Arrow");
  return text.substr(offsets[row], offsets[row + 1] - offsets[row]);
}

std::vector<TableRow> rows_of(std::span<const TextColumn> columns, std::size_t rows) {
  constexpr std::size_t kUsualBytesATag = 36;
  std::vector<TableRow> made(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::optional<std::string_view> main = columns.front().at(row);
    const std::string_view text = pgn::trim(main.value_or(""));
    std::string& out = made[row].text;
    out.reserve(text.size() + kUsualBytesATag * columns.size());
    for (const TextColumn& tag : columns.subspan(1)) {
      if (const std::string_view value = tag.at(row).value_or(""); !value.empty())
        append_tag(out, tag.name, value);
    }
    if (!out.empty() && !text.starts_with('[')) out += '\n';
    out += text;
    if (!main) made[row].flaw = "the value is null";
    if (text.find(io::kNulStretch) != std::string_view::npos)
      made[row].flaw = "NUL bytes stand in place of a part of it";
  }
  return made;
}

}  // namespace warpmate::python
