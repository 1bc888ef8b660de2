#include "pgn/lexer.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "notation/en_passant_mark.hpp"
#include "pgn/byte_masks.hpp"
#include "pgn/limits.hpp"
#include "pgn/symbols.hpp"
#include "pgn/text.hpp"

namespace warpmate::pgn {
namespace {

using Kind = Lexeme::Kind;
constexpr std::size_t kNowhere = std::string_view::npos;

class ByteSet {
 public:
  constexpr explicit ByteSet(std::string_view members, std::string_view more = {}) {
    for (const char c : members) members_[static_cast<unsigned char>(c)] = true;
    for (const char c : more) members_[static_cast<unsigned char>(c)] = true;
  }

  [[nodiscard]] constexpr bool has(char c) const { return members_[static_cast<unsigned char>(c)]; }
  /// The first index from `at` whose byte is not in the set, or the size.
  [[nodiscard]] std::size_t skip(std::string_view text, std::size_t at) const {
    while (at < text.size() && has(text[at])) ++at;
    return at;
  }
  [[nodiscard]] std::size_t find(std::string_view text, std::size_t at) const {
    while (at < text.size() && !has(text[at])) ++at;
    return at;
  }

 private:
  std::array<bool, 256> members_{};
};

constexpr std::string_view kAlphanumerics =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
constexpr ByteSet kLettersAndDigits(kAlphanumerics);
constexpr ByteSet kDigits("0123456789");
constexpr ByteSet kDots(".");
constexpr ByteSet kSpaces(" \t");
constexpr ByteSet kMarks("!?");
constexpr ByteSet kNameBytes(kAlphanumerics, "_+#=:-");
constexpr ByteSet kPlainMoveBytes(kAlphanumerics, " \t\r\n.+#=");
constexpr ByteSet kDelimiters("{}()[;$!?*");
constexpr ByteSet kValueStops("\"\\\r\n");
constexpr ByteSet kCommentStops("{}[");
constexpr std::string_view kEllipsis = "…";

bool holds(std::string_view text, std::size_t at, char c) {
  return at < text.size() && text[at] == c;
}

/// Like `skip_blanks`, within one line.
[[gnu::always_inline]] inline std::size_t skip_spaces(std::string_view text, std::size_t at) {
  for (;;) {
    at = kSpaces.skip(text, at);
    const bool is_wide = at < text.size() && static_cast<unsigned char>(text[at]) >= 0x80;
    const std::size_t length = is_wide ? wide_blank_length(text.substr(at)) : 0;
    if (length == 0) return at;
    at += length;
  }
}

/// The index of the quote that opens the value of the tag at the front of `text`.
std::size_t opening_quote(std::string_view text) {
  if (const std::size_t end = kNameBytes.skip(text, 1);
      end > 1 && text.substr(end).starts_with(" \""))
    return end + 1;
  const std::size_t name = skip_spaces(text, 1);
  const std::size_t name_end = kNameBytes.skip(text, name);
  const std::size_t quote = skip_spaces(text, name_end);
  return name_end > name && holds(text, quote, '"') ? quote : kNowhere;
}

/// The index after the tag whose value begins at `at`. People leave quotes unescaped and end
/// paths with a backslash, so it is the bracket after a quote that ends the value.
std::size_t tag_end(std::string_view text, std::size_t at) {
  for (; (at = kValueStops.find(text, at)) < text.size() && !is_line_end(text[at]); ++at) {
    const bool escaped = starts_with_escape(text.substr(at));
    if (escaped) ++at;
    if (text[at] != '"') continue;
    const std::size_t bracket = skip_spaces(text, at + 1);
    if (!holds(text, bracket, ']')) continue;
    const std::size_t next = skip_spaces(text, bracket + 1);
    if (!escaped || next == text.size() || is_line_end(text[next]) ||
        opens_tag(text.substr(next))) {
      return bracket + 1;
    }
  }
  return kNowhere;
}

/// A short word with a square in it, or castling.
bool looks_like_move(std::string_view word) {
  constexpr std::size_t kLongestMove = 10;
  const auto is_square = [](char file, char rank) {
    return file >= 'a' && file <= 'h' && rank >= '1' && rank <= '8';
  };
  return word.size() <= kLongestMove &&
         (word.starts_with("O-O") || std::ranges::adjacent_find(word, is_square) != word.end());
}

/// A first move in descriptive notation: a pawn or a knight, and a dash.
bool looks_descriptive(std::string_view text) {
  const std::size_t name = text.starts_with("Kt")                           ? 2
                           : text.starts_with('P') || text.starts_with('N') ? 1
                                                                            : 0;
  const std::string_view rest = text.substr(skip_spaces(text, name));
  return name > 0 && (rest.starts_with('-') || rest.starts_with("—") || rest.starts_with("–"));
}

/// The index after the comment at `at`, if it holds no brace, and no quote and so no tag.
/// Otherwise, and perhaps near the end of the text, npos.
std::size_t simple_comment_end(std::string_view text, std::size_t at) {
  for (++at; at + sizeof(Bytes) <= text.size(); at += sizeof(Bytes)) {
    const Bytes bytes = bytes_at(text.data() + at);
    if (const std::uint64_t stops = bits_of((bytes == '}') | (bytes == '{') | (bytes == '"'));
        stops != 0) {
      at += std::countr_zero(stops);
      return text[at] == '}' ? at + 1 : kNowhere;
    }
  }
  return kNowhere;
}

}  // namespace

bool is_tag_name(std::string_view text) {
  return !text.empty() && kNameBytes.skip(text, 0) == text.size();
}

bool opens_tag(std::string_view text) {
  return text.starts_with('[') && opening_quote(text) != kNowhere;
}

Tag split_tag(std::string_view text) {
  const std::size_t name = skip_spaces(text, 1);
  const std::size_t name_end = kNameBytes.skip(text, name);
  const std::size_t value = skip_spaces(text, name_end) + 1;
  std::size_t value_end = text.size() - 2;
  while (text[value_end] != '"') --value_end;
  return {text.substr(name, name_end - name), text.substr(value, value_end - value)};
}

Lexeme Lexer::next(Section section) {
  at_ = skip_blanks(text_, at_);
  if (at_ == text_.size()) return take(Kind::End, at_);
  switch (text_[at_]) {
    case '{':
      return braces_ == Braces::Flat ? take_comment() : take_nested_comment();
    case ';':
      return take(Kind::LineComment, find_line_end(text_, at_));
    case '%':
      if (starts_line(at_)) return take(Kind::Escape, find_line_end(text_, at_));
      break;
    case '[':
      if (section != Section::Moves || opens_tag(text_.substr(at_))) return take_tag();
      break;
    default:
      break;
  }
  if (section == Section::Moves) return take_movetext();
  return section == Section::BetweenGames || is_among_tags() ? take_outside_game()
                                                             : take_movetext();
}

Lexeme Lexer::next(Section section, std::optional<Lexeme> (*scan)(std::string_view)) {
  at_ = skip_blanks(text_, at_);
  const auto found = section != Section::BetweenGames ? scan(text_.substr(at_)) : std::nullopt;
  return found ? take(found->kind, at_ + found->text.size()) : next(section);
}

void Lexer::skip_plain_moves() {
  if (at_ < plain_until_) return;
  plain_until_ = kPlainMoveBytes.skip(text_, at_);
  std::size_t word = plain_until_;
  while (word > at_ && text_[word - 1] > ' ') --word;
  at_ = word;
}

Lexeme Lexer::take(Kind kind, std::size_t end) {
  const Lexeme lexeme{kind, {text_.data() + at_, end - at_}};
  at_ = end;
  return lexeme;
}

Lexeme Lexer::take_tag() {
  const std::size_t quote = opening_quote(text_.substr(at_));
  const std::size_t end = quote == kNowhere ? kNowhere : tag_end(text_, at_ + quote + 1);
  if (end == kNowhere) return take(Kind::MalformedTag, find_line_end(text_, at_));
  return take(Kind::Tag, end);
}

/// A comment may quote tags. It counts as unclosed when, after a line that opens a tag, it meets
/// another opening brace, the size limit or the end before any closing brace.
Lexeme Lexer::take_comment() {
  if (const std::size_t end = simple_comment_end(text_, at_); end != kNowhere)
    return take(Kind::Comment, end);
  std::size_t tag_line = kNowhere;
  std::string_view reach = text_;
  for (std::size_t at = at_ + 1; (at = kCommentStops.find(reach, at)) < reach.size(); ++at) {
    if (text_[at] == '}') return take(Kind::Comment, at + 1);
    if (text_[at] == '{' && tag_line != kNowhere) return take(Kind::UnclosedComment, tag_line);
    if (text_[at] == '[' && tag_line == kNowhere && is_tag_line(at)) {
      tag_line = at;
      reach = text_.substr(0, at_ + kMaxCommentBytes + 2);
    }
  }
  ran_out_ = reach.size() == text_.size();
  return take(Kind::UnclosedComment, std::min(tag_line, text_.size()));
}

Lexeme Lexer::take_nested_comment() {
  std::size_t depth = 0;
  for (std::size_t at = at_; at < text_.size(); ++at) {
    if (text_[at] == '{') ++depth;
    if (text_[at] == '}' && --depth == 0) return take(Kind::Comment, at + 1);
  }
  return take(Kind::UnclosedComment, text_.size());
}

/// Whether a word stands here, and the very next line is a tag.
bool Lexer::is_among_tags() const {
  if (Lexer(*this).take_movetext().kind != Kind::Word) return false;
  const std::size_t next_line = pass_line_end(text_, find_line_end(text_, at_));
  return opens_tag(text_.substr(skip_spaces(text_, next_line)));
}

/// A game without tags starts with a move, or with a move number and a word that could be one.
Lexeme Lexer::take_outside_game() {
  Lexer ahead = *this;
  Lexeme lexeme = ahead.take_movetext();
  const bool numbered = lexeme.text.starts_with("1.");
  const bool is_first = lexeme.text == "1";
  for (int fillers = 0; lexeme.kind == Kind::Filler && fillers < 3; ++fillers) {
    ahead.at_ = skip_blanks(text_, ahead.at_);
    if (ahead.at_ == text_.size()) break;
    lexeme = ahead.take_movetext();
  }
  if (numbered ||
      (is_first && looks_descriptive(text_.substr(lexeme.text.data() - text_.data()))) ||
      (lexeme.kind == Kind::Word && looks_like_move(lexeme.text))) {
    return take_movetext();
  }
  std::size_t end = at_ + 1;
  while (end < text_.size() && !is_line_end(text_[end]) && !opens_tag(text_.substr(end))) ++end;
  return take(Kind::Prose, end);
}

Lexeme Lexer::take_movetext() {
  const char first = text_[at_];
  if (kDigits.has(first)) return take_number();
  switch (first) {
    case '(':
      return take(Kind::Open, at_ + 1);
    case ')':
      return take(Kind::Close, at_ + 1);
    case '}':
      return take(Kind::StrayBrace, at_ + 1);
    case '*':
      return take(Kind::Result, at_ + 1);
    case '.':
      return take(Kind::Filler, kDots.skip(text_, at_));
    case '$':
      return take(Kind::Glyph, kDigits.skip(text_, at_ + 1));
    case '!':
    case '?':
      return take(Kind::Glyph, kMarks.skip(text_, at_));
    default:
      return take_word();
  }
}

Lexeme Lexer::take_number() {
  const std::size_t end = kDigits.skip(text_, at_);
  if (holds(text_, end, '.')) {
    // 0.5-0.5 is a result, but 1.0-0 is a move.
    const bool is_decimal = end + 1 < text_.size() && kDigits.has(text_[end + 1]) &&
                            read_result(text_.substr(at_, word_end(end) - at_));
    return is_decimal ? take_word() : take(Kind::Filler, kDots.skip(text_, end));
  }
  if (text_.substr(at_, end - at_) == "0000" ||
      (holds(text_, end, 'F') && read_forfeit(text_.substr(at_, word_end(end) - at_))))
    return take_word();
  // Results and castling with zeros go on with a dash or a slash.
  const bool number = word_end(end) == end || kLettersAndDigits.has(text_[end]) ||
                      text_.substr(end).starts_with(kEllipsis);
  return number ? take(Kind::Filler, end) : take_word();
}

Lexeme Lexer::take_word() {
  if (text_.substr(at_).starts_with(kEllipsis)) return take(Kind::Filler, at_ + kEllipsis.size());
  const std::size_t end = word_end(std::max(kLettersAndDigits.skip(text_, at_), at_ + 1));
  const std::string_view word = text_.substr(at_, end - at_);
  if (word == "O-O") return take(Kind::Word, end);
  if (read_result(word)) return take(Kind::Result, end);
  if (word.size() > 1 && (word[1] == '.' || (word[1] | 0x20) == 'p')) {
    if (word == "e." && text_.substr(end).starts_with(" p.")) return take(Kind::Filler, end + 3);
    const std::string_view mark = word.substr(0, word.find_first_of("+#"));
    if (en_passant_mark_length(mark) == mark.size() && word.size() <= mark.size() + 1)
      return take(Kind::Filler, end);
  }
  if (read_glyph(word)) return take(Kind::Glyph, end);
  return take(Kind::Word, end - joined_glyph_length(word));
}

std::size_t Lexer::word_end(std::size_t at) const {
  for (; at < text_.size(); ++at) {
    const auto c = static_cast<unsigned char>(text_[at]);
    if (c <= ' ' || kDelimiters.has(text_[at])) break;
    if (c >= 0x80 && wide_blank_length(text_.substr(at)) > 0) break;
    if (kDigits.has(text_[at]) && (text_[at - 1] == '#' || text_[at - 1] == '+')) break;
  }
  return at;
}

bool Lexer::starts_line(std::size_t at) const {
  if (text_.substr(0, at).ends_with(kByteOrderMark)) return true;
  return at == 0 ? starts_line_ : is_line_end(text_[at - 1]);
}

bool Lexer::is_tag_line(std::size_t bracket) const {
  std::size_t at = bracket;
  while (at > 0 && kSpaces.has(text_[at - 1])) --at;
  return starts_line(at) && opens_tag(text_.substr(bracket));
}

}  // namespace warpmate::pgn
