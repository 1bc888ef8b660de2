// The values that `--tag-list` accepts for one tag.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>

namespace warpmate {

class TagList {
 public:
  /// Reads the file of "NAME=FILE". Throws, naming the cause, if it cannot.
  explicit TagList(const std::string& option_value);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  /// Blanks around a value do not count.
  [[nodiscard]] bool contains(std::string_view value) const;
  /// Of the values, in any order.
  [[nodiscard]] std::uint64_t checksum() const { return checksum_; }

 private:
  void add(std::string_view value);

  std::string name_, path_;
  std::unordered_set<std::string> values_;
  std::uint64_t checksum_ = 0;
};

}  // namespace warpmate
