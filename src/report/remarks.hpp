// What stands between one move of the main line and the next, apart from glyphs.
#pragma once

#include <forward_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pgn/game.hpp"

namespace warpmate {

/// A comment, or a variation without its parentheses.
struct Remark {
  std::string_view comment;
  std::span<const pgn::Token> variation;

  [[nodiscard]] bool is_variation() const { return !variation.empty(); }
};

/// `rewrite(comment)` gives the words that are left of it, or nothing if it stays as it is. A
/// comment without words is dropped. The new texts are added to `texts`.
template <typename Rewrite>
void rewrite_comments(std::vector<Remark>& remarks, std::forward_list<std::string>& texts,
                      Rewrite rewrite) {
  std::size_t kept = 0;
  for (Remark remark : remarks) {
    if (const std::optional<std::string> rest = rewrite(remark.comment)) {
      if (rest->empty()) continue;
      remark.comment = texts.emplace_front(' ' + *rest + ' ');
    }
    remarks[kept++] = remark;
  }
  remarks.resize(kept);
}

}  // namespace warpmate
