// The rows of a caller's table, whose columns are all text, as a job's input.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/pass/table_row.hpp"

namespace warpmate::python {

/// The buffers of Arrow's large_binary.
struct TextColumn {
  std::string name;
  std::string_view validity;  // empty if no value is null
  std::span<const std::int64_t> offsets;
  std::string_view text;
  std::size_t first_row;

  /// Throws std::invalid_argument if the buffers do not hold that row.
  [[nodiscard]] std::optional<std::string_view> at(std::size_t row) const;
};

/// The first column has the games or the positions, and the others are tags.
std::vector<TableRow> rows_of(std::span<const TextColumn> columns, std::size_t rows);

}  // namespace warpmate::python
