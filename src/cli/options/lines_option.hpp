// `--lines`.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <string>

#include "analysis/analyse.hpp"
#include "cli/command.hpp"

namespace warpmate::cli {

class LinesOption {
 public:
  void declare(Arguments& arguments) {
    arguments.text(
        {"--lines", "N|all", "Score the best N moves of each position, or every legal move"},
        text_);
  }

  /// 0 if it was not given.
  [[nodiscard]] int count() const {
    if (text_.empty()) return 0;
    if (text_ == "all") return kAllLines;
    int count = 0;
    const char* const end = text_.data() + text_.size();
    if (std::from_chars(text_.data(), end, count).ptr != end || count < 1)
      throw std::invalid_argument(
          fmt::format("--lines {}: expected a number from 1, or all", text_));
    return std::min(count, kAllLines);
  }

 private:
  std::string text_;
};

}  // namespace warpmate::cli
