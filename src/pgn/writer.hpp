// Tags and movetext, as docs/formats.md describes them.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "pgn/game.hpp"
#include "pgn/splitter.hpp"

namespace warpmate::pgn {

inline constexpr std::size_t kMaxLineBytes = 79;

/// A text as it stands between a tag's quotes.
std::string escaped_value(std::string_view text);
/// The seven required tags, with placeholders for missing ones, then the rest and a blank line.
void write_tags(std::string& out, std::span<const Tag> tags, Result result);

/// The text as it came, and a blank line after its last part. One that stops before a result gets a
/// line that ends it.
void write_unchanged(std::string& out, const Record& record);

/// With LF for its line ends and, if it has a closing brace, with parentheses for its braces.
/// Nothing if that changes nothing.
std::optional<std::string> writable_comment(std::string_view text);
/// The text of a comment for words of our own, broken only if no line can hold it.
std::string wrapped_comment(std::string_view words);

/// Spaces and wraps movetext. A comment is never broken, so its line may be longer.
class MovetextWriter {
 public:
  explicit MovetextWriter(std::string& out) : out_(out), line_start_(out.size()) {}

  /// Black's move gets its number only where it does not directly follow White's.
  void move(int number, bool by_white, std::string_view san);
  void glyph(int number);
  /// As `writable_comment` has it, and in pieces if it is past the limit of one.
  void comment(std::string_view text);
  void open_variation();
  void close_variation();
  /// Ends with a blank line.
  void finish(Result result);

 private:
  void start_word(std::size_t width);

  std::string& out_;
  std::size_t line_start_;
  std::size_t word_start_ = 0;
  bool opens_ = false;
  bool needs_number_ = true;
};

}  // namespace warpmate::pgn
