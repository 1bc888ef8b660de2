// PGN in export format.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "pgn/game.hpp"
#include "pgn/splitter.hpp"

namespace warpmate::pgn {

inline constexpr std::size_t kMaxLineBytes = 79;

/// The seven required tags, with placeholders for missing ones, then the rest and a blank line.
void write_tags(std::string& out, std::span<const Tag> tags, Result result);

/// The text as it came, and a blank line after its last part. One that stops before a result gets a
/// line that ends it.
void write_unchanged(std::string& out, const Record& record);

/// Spaces and wraps movetext. A comment is never broken, so its line may be longer.
class MovetextWriter {
 public:
  explicit MovetextWriter(std::string& out) : out_(out), line_start_(out.size()) {}

  /// Black's move gets its number only where it does not directly follow White's.
  void move(int number, bool by_white, std::string_view san);
  void glyph(int number);
  /// A text with a closing brace in it has its braces written as parentheses.
  void comment(std::string_view text);
  /// For words of our own, which may go over several lines.
  void wrapped_comment(std::string_view words);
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
