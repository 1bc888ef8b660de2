// Gathers blocks of packed columns into batches with Arrow's layout.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "buffer.hpp"
#include "report/tables/packed_columns.hpp"

namespace warpmate::python {

struct ArrowColumn {
  std::size_t nulls = 0;
  Buffer validity;
  Buffer values;  // for text, 32-bit offsets
  Buffer text;
};

struct ArrowBatch {
  std::size_t rows = 0;
  std::vector<ArrowColumn> columns;
};

class Batcher {
 public:
  /// Each batch but the last has `rows` rows, unless its text would pass Arrow's limit.
  Batcher(const std::vector<ColumnHeading>& headings, std::size_t rows);

  /// Returns the batches that are now full.
  std::vector<ArrowBatch> add(std::string_view blocks);
  /// What has been added since, which may be no row.
  ArrowBatch take();

 private:
  /// What is left of one column of a block.
  struct Cursor {
    const char *flags, *values, *text;
  };

  /// Takes one block off the front, and returns its number of rows.
  std::size_t open_block(std::string_view& blocks);
  void copy_rows(std::size_t rows);

  std::vector<PackedType> types_;
  std::size_t most_rows_;
  std::vector<Cursor> cursors_;
  ArrowBatch batch_;  // with a byte for each bit
  std::size_t text_bytes_ = 0;
};

}  // namespace warpmate::python
