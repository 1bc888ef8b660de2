// The smallest parts of PGN text. The splitter and the parser both read through this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace warpmate::pgn {

struct Lexeme {
  enum class Kind : std::uint8_t {
    End,
    Tag,
    MalformedTag,     // to the end of its line
    Comment,          // with its braces
    UnclosedComment,  // up to the next game's tags, or to the end
    LineComment,      // with its semicolon
    Escape,           // a line that starts with %
    Prose,            // the rest of a line that is outside any game and starts none
    Remark,           // words among the moves that are no move, such as "Resigns"
    Filler,           // a move number, dots or "e.p."
    Word,             // a move, if it is anything
    Glyph,
    Open,
    Close,
    StrayBrace,
    Result,
  };

  Kind kind;
  std::string_view text;
};

/// It ends a comment that had no end until its game was copied, so that the game stays invalid.
inline constexpr std::string_view kCutMark = "[%cut]}";

constexpr bool ends_with_cut_mark(std::string_view comment) {
  // Most comments end with a command, so its last letter is looked at first.
  return comment.size() >= kCutMark.size() && comment[comment.size() - 3] == 't' &&
         comment.ends_with(kCutMark);
}

/// Where the reader stands, which decides what a bracket or a word can be.
enum class Section : std::uint8_t { BetweenGames, Tags, Moves };

enum class Braces : std::uint8_t { Flat, Nested };

struct Tag {
  std::string_view name;
  std::string_view value;  // as written between the quotes
};

/// Tags' names are compared without regard to case.
constexpr bool same_name(std::string_view one, std::string_view other) {
  if (one.size() != other.size()) return false;
  // Of the bytes that a name may hold, only a letter's two cases differ in this bit alone.
  constexpr int kCaseBit = 0x20;
  for (std::size_t i = 0; i < one.size(); ++i) {
    if (((one[i] ^ other[i]) & ~kCaseBit) != 0) return false;
  }
  return true;
}

bool is_tag_name(std::string_view text);

/// In a tag's value, a backslash escapes a quote or a backslash, and is otherwise itself.
constexpr bool starts_with_escape(std::string_view text) {
  return text.starts_with("\\\"") || text.starts_with("\\\\");
}

/// For the text of a Tag lexeme.
Tag split_tag(std::string_view text);

/// True when `text` starts with a bracket, a name and a quote.
bool opens_tag(std::string_view text);

class Lexer {
 public:
  /// `starts_line` is false when something precedes `text` on its line.
  explicit Lexer(std::string_view text, bool starts_line = true, Braces braces = Braces::Flat)
      : text_(text), starts_line_(starts_line), braces_(braces) {}

  Lexeme next(Section section);

  /// Among the moves, `scan` has the first say.
  Lexeme next(Section section, std::optional<Lexeme> (*scan)(std::string_view));

  /// For what the caller has read itself.
  void pass(std::size_t bytes) { at_ += bytes; }
  /// Passes over moves and their numbers quickly, up to a word that may be something else.
  void skip_plain_moves();

  [[nodiscard]] std::size_t offset() const { return at_; }
  /// True once a comment was judged unclosed only because the text ended.
  [[nodiscard]] bool ran_out() const { return ran_out_; }

 private:
  Lexeme take(Lexeme::Kind kind, std::size_t end);
  Lexeme take_tag();
  Lexeme take_comment();
  Lexeme take_nested_comment();
  Lexeme take_outside_game();
  Lexeme take_movetext();
  Lexeme take_number();
  Lexeme take_word();
  [[nodiscard]] std::size_t word_end(std::size_t at) const;
  [[nodiscard]] bool starts_line(std::size_t at) const;
  [[nodiscard]] bool is_among_tags() const;
  [[nodiscard]] bool is_tag_line(std::size_t bracket) const;

  std::string_view text_;
  bool starts_line_;
  Braces braces_;
  std::size_t at_ = 0;
  std::size_t plain_until_ = 0;
  bool ran_out_ = false;
};

}  // namespace warpmate::pgn
