// The values that `--tag-list` accepts for one tag.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>

namespace warpmate {

class TagList {
 public:
  /// Reads the file of "NAME=FILE". Throws, naming the cause, if it cannot, or if the file is empty
  /// or plainly has several columns.
  explicit TagList(const std::string& option_value);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  /// On any thread. Blanks around a value do not count, and players are compared by their names.
  [[nodiscard]] bool contains(std::string_view value) const;
  /// Of the values, in any order.
  [[nodiscard]] std::uint64_t checksum() const { return checksum_; }

  /// Whether `contains` has ever held.
  [[nodiscard]] bool has_matched() const { return has_matched_; }
  /// A sentence for a list that has not.
  [[nodiscard]] std::string why_nothing_matches() const;

 private:
  [[nodiscard]] std::string key_of(std::string_view value) const;
  /// Returns what is wrong with the line, or nothing.
  std::string_view add_line(std::string_view line);

  std::string name_, path_;
  bool has_players_ = false;
  std::unordered_set<std::string> keys_;
  bool has_separator_in_each_line_ = true;
  std::string example_;
  std::uint64_t checksum_ = 0;
  mutable std::atomic<bool> has_matched_ = false;
};

}  // namespace warpmate
