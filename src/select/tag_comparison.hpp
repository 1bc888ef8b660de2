// One `--tag`: a tag's name, a sign and a value.
#pragma once

#include <string>

#include "select/tag_tests.hpp"

namespace warpmate {

struct TagComparison {
  std::string name;
  /// By = or ~, so that another of its kind for the same tag may hold instead.
  bool is_alternative;
  TagTest test;
};

/// Throws std::invalid_argument.
TagComparison read_tag_comparison(const std::string& text);

}  // namespace warpmate
