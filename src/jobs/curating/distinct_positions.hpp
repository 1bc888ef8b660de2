// `convert --distinct`: which positions have been written.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/compact_table.hpp"
#include "warpmate/chess/keys.hpp"

namespace warpmate {

class DistinctPositions {
 public:
  /// Those of the lines whose positions have not come before. There is a key for each line.
  std::string new_lines(std::string_view lines, std::span<const Key> keys) {
    std::string kept;
    for (const Key key : keys) {
      const std::string_view line = lines.substr(0, lines.find('\n') + 1);
      lines.remove_prefix(line.size());
      if (seen_.find(key, [key](Seen other) { return other.key == key; }) != nullptr) continue;
      seen_.add({key});
      kept += line;
    }
    return kept;
  }

  [[nodiscard]] std::size_t count() const { return seen_.size(); }

 private:
  struct Seen {
    Key key;

    [[nodiscard]] std::uint64_t hash() const { return key; }
  };

  CompactTable<Seen> seen_;
};

}  // namespace warpmate
