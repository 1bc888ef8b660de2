#include "io/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace warpmate::io {
namespace {

constexpr std::size_t kCsvBlockBytes = 64 << 10;
constexpr std::size_t kMostRowBytes = 16 << 20;

struct ScannedRow {
  std::vector<std::string> cells{1};
  std::size_t size = 0;  // with its line end
  bool has_quotes = false;
  bool is_in_quotes = false;  // where the text ends
  bool is_whole = false;
  bool has_stray_quote = false;  // which would join several rows into one
};

void scan_quoted(ScannedRow& row, char c, char next, char separator) {
  std::string& cell = row.cells.back();
  row.is_in_quotes = c != '"' || next == '"';
  if (row.is_in_quotes) {
    cell += c;
    if (c == '"') ++row.size;
  } else if (std::isgraph(static_cast<unsigned char>(next)) != 0 && next != separator) {
    row.has_stray_quote |= cell.find_first_of("\r\n") != std::string::npos;
  }
}

/// A quote counts only at the start of a cell.
ScannedRow scan_row(std::string_view text, char separator) {
  ScannedRow row;
  for (std::size_t& at = row.size; at < text.size();) {
    const char c = text[at++];
    const char next = at < text.size() ? text[at] : '\0';
    std::string& cell = row.cells.back();
    if (row.is_in_quotes) {
      scan_quoted(row, c, next, separator);
    } else if (c == '"' && cell.find_first_not_of(' ') == std::string::npos) {
      cell.clear();
      row.has_quotes = row.is_in_quotes = true;
    } else if (c == separator) {
      row.cells.emplace_back();
    } else if (c == '\n' || c == '\r') {
      row.is_whole = c == '\n' || at < text.size();
      if (c == '\r' && next == '\n') ++at;
      break;
    } else {
      cell += c;
    }
  }
  return row;
}

bool is_blank_cell(const std::string& cell) {
  return cell.find_first_not_of(" \t\x1A") == std::string::npos;
}

bool names_column(std::string cell, std::string_view name) {
  std::erase(cell, ' ');
  return std::ranges::equal(cell, name, {}, [](unsigned char c) { return std::tolower(c); });
}

}  // namespace

std::optional<CsvHeader> find_csv_header(std::string_view text,
                                         std::span<const std::string_view> sought) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  constexpr int kMostLines = 20;
  std::size_t at = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  for (int line = 0; line < kMostLines && at < text.size(); ++line) {
    for (const char separator : {',', ';', '\t'}) {
      ScannedRow row = scan_row(text.substr(at), separator);
      std::vector<std::size_t> places;
      for (const std::string_view name : sought) {
        const auto found = std::ranges::find_if(
            row.cells, [&](const std::string& cell) { return names_column(cell, name); });
        if (found != row.cells.end()) places.push_back(found - row.cells.begin());
      }
      if (places.size() == sought.size())
        return CsvHeader{std::move(row.cells), places, separator, at + row.size};
    }
    at += scan_row(text.substr(at), ',').size;
  }
  return std::nullopt;
}

CsvReader::CsvReader(Source& source, std::string name, std::span<const std::string_view> sought)
    : source_(source), name_(std::move(name)) {
  while (!has_ended_ && buffer_.size() < kCsvBlockBytes) fill();
  std::optional<CsvHeader> header = find_csv_header(buffer_, sought);
  if (!header) {
    throw std::runtime_error(fmt::format("{}: expected CSV whose header names the column{} {}",
                                         name_, sought.size() > 1 ? "s" : "",
                                         fmt::join(sought, " and ")));
  }
  header_ = std::move(*header);
  pass(header_.end);
}

void CsvReader::fill() {
  buffer_.erase(0, std::exchange(begin_, 0));
  const std::size_t size = buffer_.size();
  buffer_.resize(size + std::max(kCsvBlockBytes, size));
  buffer_.resize(size + source_.read(std::span(buffer_).subspan(size)));
  has_ended_ = buffer_.size() == size;
}

void CsvReader::pass(std::size_t size) {
  const std::string_view text = std::string_view(buffer_).substr(begin_, size);
  line_ = next_line_;
  next_line_ += std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
  begin_ += size;
  offset_ += size;
}

void CsvReader::refuse(std::string_view cause) const {
  throw std::runtime_error(fmt::format("{}:{}: {}", name_, line_, cause));
}

bool CsvReader::has_more_values() {
  // What is known to be empty is not scanned again.
  for (empty_until_ = std::max(empty_until_, offset_);; fill()) {
    const std::size_t from = begin_ + (empty_until_ - offset_);
    const std::size_t found = buffer_.find_first_not_of(",; \t\r\n\x1A", from);
    empty_until_ += std::min(found, buffer_.size()) - from;
    if (found != std::string::npos || empty_until_ - offset_ > kMostRowBytes) return true;
    if (has_ended_) return false;
  }
}

std::optional<std::vector<std::string>> CsvReader::next() {
  while (begin_ < buffer_.size() || !has_ended_) {
    ScannedRow row = scan_row(std::string_view(buffer_).substr(begin_), header_.separator);
    if (!row.is_whole && !has_ended_ && row.size <= kMostRowBytes) {
      fill();
      continue;
    }
    pass(row.size);
    if (row.is_in_quotes || row.has_stray_quote) refuse("a quote in this row never ends");
    if (row.size > kMostRowBytes) refuse("this row is past the limit of 16 MiB");
    const bool is_blank = !row.has_quotes && std::ranges::all_of(row.cells, is_blank_cell);
    if (is_blank && (row.cells.size() == 1 || !has_more_values())) continue;
    const std::size_t columns = header_.names.size();
    if (row.cells.size() > columns &&
        !std::ranges::all_of(std::span(row.cells).subspan(columns), is_blank_cell)) {
      refuse(fmt::format(
          "this row has {} cells, and the header {}; a cell with a separator in it needs quotes",
          row.cells.size(), columns));
    }
    row.cells.resize(columns);
    return std::move(row.cells);
  }
  return std::nullopt;
}

}  // namespace warpmate::io
