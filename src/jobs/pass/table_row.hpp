// A row of a table as a job's input: of a CSV file, or of a table that a caller holds in memory.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace warpmate {

/// It is one game or one position, whatever it holds.
struct TableRow {
  std::string text;
  std::string_view flaw{};  // as in CheckedGame; the text is a constant
};

/// Nothing at the end. It may wait, and throws Cancelled after a stop.
using RowFeed = std::function<std::optional<TableRow>(const std::stop_token&)>;

/// The whole row of a CSV file.
struct CsvCells {
  std::shared_ptr<const std::vector<std::string>> names;
  std::vector<std::string> values;
};

}  // namespace warpmate
