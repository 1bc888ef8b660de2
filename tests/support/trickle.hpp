#pragma once

#include <algorithm>
#include <vector>

#include "pgn/splitter.hpp"

namespace warpmate::testing {

/// Hands out its text a few bytes at a time, as a pipe may.
class Trickle final : public io::Source {
 public:
  Trickle(std::string_view text, std::size_t step) : text_(text), step_(step) {}

  std::size_t read(std::span<char> room) override {
    const std::size_t count = text_.copy(room.data(), std::min(step_, room.size()));
    text_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view text_;
  std::size_t step_;
};

inline std::vector<pgn::Record> split(std::string_view text, std::size_t step = 1 << 20) {
  Trickle source(text, step);
  pgn::Splitter splitter(source, step);
  std::vector<pgn::Record> records;
  while (auto record = splitter.next_game()) records.push_back(std::move(*record));
  return records;
}

}  // namespace warpmate::testing
