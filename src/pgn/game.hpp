// A game as it is written. Every view points into the text that it was parsed from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pgn/lexer.hpp"
#include "pgn/symbols.hpp"

namespace warpmate::pgn {

/// Movetext is a flat list: a variation is what stands between an Open and its Close.
struct Token {
  enum class Kind : std::uint8_t { Move, Glyph, Comment, Open, Close };

  std::string_view text;  // of a comment, what is inside its delimiters
  Kind kind;
  std::uint8_t glyph = 0;
  std::uint16_t move = 0;  // left for replay, which stores the bits of the Move here
};

struct Game {
  std::string_view start;  // the first tag or move
  std::vector<Tag> tags;
  std::vector<Token> tokens;
  std::vector<std::string_view> escapes;  // the lines that start with %
  std::string_view termination;           // the result after the moves; empty if there is none

  /// Of several tags with one name, the last counts.
  [[nodiscard]] const Tag* find_tag(std::string_view name) const;
  /// The value without its escapes.
  [[nodiscard]] std::optional<std::string> tag_value(std::string_view name) const;
  /// By the Result tag or, where that is no result, by the termination.
  [[nodiscard]] Result result() const;
};

/// The index of the Close that ends the variation in which `tokens[at]` stands.
std::size_t find_close(const std::vector<Token>& tokens, std::size_t at);

}  // namespace warpmate::pgn
