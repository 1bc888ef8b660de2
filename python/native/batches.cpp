#include "batches.hpp"

#include <algorithm>
#include <utility>

namespace warpmate::python {
namespace {

/// Well within what 32-bit offsets can reach.
constexpr std::size_t kMostTextBytes = 1 << 30;

bool is_text(PackedType type) { return type == PackedType::Text || type == PackedType::Words; }

std::uint32_t word_at(const char* bytes, std::size_t index) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes + index * sizeof word, sizeof word);
  return word;
}

/// From bytes that are 0 or 1.
Buffer as_bits(Buffer flags) {
  const std::size_t count = (flags.size() + 7) / 8;
  std::memset(flags.extend(8), 0, 8);
  Buffer bits;
  char* const out = bits.extend(count);
  for (std::size_t i = 0; i < count; ++i) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, flags.data() + 8 * i, sizeof eight);
    out[i] = static_cast<char>(eight * 0x0102040810204080 >> 56);
  }
  return bits;
}

}  // namespace

Batcher::Batcher(const std::vector<ColumnHeading>& headings, std::size_t rows)
    : most_rows_(rows), cursors_(headings.size()) {
  for (const ColumnHeading& heading : headings) types_.push_back(heading.type);
  take();
}

std::size_t Batcher::open_block(std::string_view& blocks) {
  const std::size_t rows = word_at(&blocks.front(), 0);
  const char* at = blocks.data() + sizeof(std::uint32_t);
  for (std::size_t i = 0; i < types_.size(); ++i) {
    const Cursor cursor = cursors_[i] = {at, at + rows, at + rows + rows * width_of(types_[i])};
    at = cursor.text;
    for (std::size_t row = 0; is_text(types_[i]) && row < rows; ++row)
      at += word_at(cursor.values, row);
  }
  blocks.remove_prefix(at - blocks.data());
  return rows;
}

void Batcher::copy_rows(std::size_t rows) {
  for (std::size_t i = 0; i < types_.size(); ++i) {
    ArrowColumn& column = batch_.columns[i];
    Cursor& cursor = cursors_[i];
    const std::size_t bytes = rows * width_of(types_[i]);
    column.validity.append(std::exchange(cursor.flags, cursor.flags + rows), rows);
    const char* const values = std::exchange(cursor.values, cursor.values + bytes);
    if (!is_text(types_[i])) {
      column.values.append(values, bytes);
      continue;
    }
    char* const offsets = column.values.extend(bytes);
    auto end = static_cast<std::uint32_t>(column.text.size());
    for (std::size_t row = 0; row < rows; ++row) {
      end += word_at(values, row);
      std::memcpy(offsets + row * sizeof end, &end, sizeof end);
    }
    const std::size_t length = end - column.text.size();
    column.text.append(std::exchange(cursor.text, cursor.text + length), length);
    text_bytes_ = std::max(text_bytes_, column.text.size());
  }
  batch_.rows += rows;
}

std::vector<ArrowBatch> Batcher::add(std::string_view blocks) {
  std::vector<ArrowBatch> full;
  while (!blocks.empty()) {
    for (std::size_t left = open_block(blocks); left > 0;) {
      // A row's text is far shorter than that, so the limit is never passed by much.
      constexpr std::size_t kRowsAtOnce = 1024;
      const std::size_t rows = std::min({left, most_rows_ - batch_.rows, kRowsAtOnce});
      copy_rows(rows);
      left -= rows;
      if (batch_.rows == most_rows_ || text_bytes_ > kMostTextBytes) full.push_back(take());
    }
  }
  return full;
}

ArrowBatch Batcher::take() {
  ArrowBatch done = std::exchange(batch_, {});
  text_bytes_ = 0;
  batch_.columns.resize(types_.size());
  for (std::size_t i = 0; i < types_.size(); ++i) {
    ArrowColumn& next = batch_.columns[i];
    if (done.rows == most_rows_) next.values.reserve(done.columns[i].values.size() + 1);
    if (is_text(types_[i]))
      std::memset(next.values.extend(sizeof(std::uint32_t)), 0, sizeof(std::uint32_t));
  }
  for (std::size_t i = 0; i < done.columns.size(); ++i) {
    ArrowColumn& column = done.columns[i];
    column.nulls = std::count(column.validity.data(), column.validity.data() + done.rows, 0);
    column.validity = column.nulls > 0 ? as_bits(std::move(column.validity)) : Buffer();
    if (types_[i] == PackedType::Flag) column.values = as_bits(std::move(column.values));
  }
  return done;
}

}  // namespace warpmate::python
