#include "pgn/boundary.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "pgn/lexer.hpp"
#include "pgn/text.hpp"

namespace warpmate::pgn {
namespace {

using Kind = Lexeme::Kind;

/// How much of the next game must be in view to be sure that it is one.
constexpr std::size_t kLookAhead = 1024;

class Scan {
 public:
  Scan(std::string_view text, bool starts_line, bool is_all)
      : text_(text), is_all_(is_all), lexer_(text, starts_line) {}

  Boundary run() {
    for (;;) {
      if (boundary_.section == Section::Moves && name_count_ > 0) lexer_.skip_plain_moves();
      const std::size_t gap = lexer_.offset();
      const Lexeme lexeme = lexer_.next(boundary_.section);
      const std::string_view blanks = up_to(text_.substr(gap), lexeme.text);
      if (lexeme.kind == Kind::End || (lexer_.ran_out() && !is_all_)) {
        if (is_all_) boundary_.end = text_.size();
        if (lexeme.kind == Kind::UnclosedComment) boundary_.has_content = true;
        return boundary_;
      }
      if (boundary_.after_result && !blank_line_) note_blank_line(blanks);
      if (boundary_.after_result ? follows_game(lexeme.kind) : ends_before(lexeme, blanks)) {
        return end_at(gap + blanks.size());
      }
      boundary_.is_in_comment = lexeme.kind == Kind::UnclosedComment;
      if (boundary_.is_in_comment) return end_at(lexer_.offset());
    }
  }

 private:
  Boundary end_at(std::size_t next_game) {
    boundary_.has_content = true;
    if (is_all_ || next_game + kLookAhead <= text_.size()) {
      // The next game keeps its indentation.
      while (next_game > 1 && (text_[next_game - 1] == ' ' || text_[next_game - 1] == '\t')) {
        --next_game;
      }
      boundary_.end = blank_line_.value_or(next_game);
    }
    return boundary_;
  }

  /// Where in `blanks` an empty line has ended.
  static std::optional<std::size_t> after_blank_line(std::string_view blanks) {
    if (blanks.size() < 2 || blanks == "\r\n") return std::nullopt;
    const std::size_t second =
        find_line_end(blanks, pass_line_end(blanks, find_line_end(blanks, 0)));
    if (second == blanks.size()) return std::nullopt;
    return pass_line_end(blanks, second);
  }

  void note_blank_line(std::string_view blanks) {
    if (const auto end = after_blank_line(blanks))
      blank_line_ = blanks.data() - text_.data() + *end;
  }

  static bool follows_game(Kind kind) {
    return kind != Kind::Comment && kind != Kind::LineComment && kind != Kind::Escape &&
           kind != Kind::Prose;
  }

  bool ends_before(const Lexeme& lexeme, std::string_view blanks) {
    if (lexeme.kind == Kind::Prose) boundary_.has_content = true;
    if (!follows_game(lexeme.kind)) return false;
    boundary_.has_content = true;
    if (lexeme.kind == Kind::UnclosedComment) return false;
    if (lexeme.kind == Kind::Tag || lexeme.kind == Kind::MalformedTag) {
      if (boundary_.section == Section::Moves) return true;
      boundary_.section = Section::Tags;
      const bool follows_cut = std::exchange(is_cut_in_tag_, lexeme.kind == Kind::MalformedTag);
      return lexeme.kind == Kind::Tag &&
             restarts_tags(split_tag(lexeme.text).name, blanks, follows_cut);
    }
    boundary_.section = Section::Moves;
    if (name_count_ == 0 && depth_ == 0 && restarts_moves(lexeme, blanks)) return true;
    if (lexeme.kind == Kind::Open) ++depth_;
    if (lexeme.kind == Kind::Close && depth_ > 0) --depth_;
    if (lexeme.kind == Kind::Result && (depth_ == 0 || !variation_goes_on())) {
      boundary_.after_result = lexer_.offset();
      boundary_.section = Section::BetweenGames;
    }
    return false;
  }

  /// A game may have tags and nothing else. The next one then shows by repeating a name: any name
  /// after a blank line, or Event after another tag. After a cut tag, it shows by both signs.
  bool restarts_tags(std::string_view name, std::string_view blanks, bool follows_cut) {
    const std::span known(names_.data(), name_count_);
    const bool is_event = same_name(name, "Event");
    if (follows_cut && is_event && after_blank_line(blanks)) return true;
    const bool suspect = is_event && !known.empty() && !same_name(known.back(), name);
    const auto is_same = [&](std::string_view other) { return same_name(name, other); };
    if ((suspect || after_blank_line(blanks)) && std::ranges::any_of(known, is_same)) return true;
    name_count_ = std::min(name_count_ + 1, names_.size());
    names_[name_count_ - 1] = name;
    return false;
  }

  /// Games with neither tags nor results are told apart by a line that starts with move 1 again.
  bool restarts_moves(const Lexeme& lexeme, std::string_view blanks) {
    if (lexeme.kind == Kind::Word) ++words_;
    return lexeme.text == "1." && words_ >= 2 && find_line_end(blanks, 0) < blanks.size() &&
           !text_.substr(skip_blanks(text_, lexer_.offset())).starts_with('.');
  }

  /// A game quoted in a variation may end with its result.
  [[nodiscard]] bool variation_goes_on() const {
    const std::size_t next = skip_blanks(text_, lexer_.offset());
    return next < text_.size() && std::string_view("(){$").find(text_[next]) != std::string::npos;
  }

  std::string_view text_;
  bool is_all_;
  Lexer lexer_;
  std::size_t depth_ = 0;
  std::size_t words_ = 0;
  std::array<std::string_view, 16> names_;  // the first ones, and the latest
  std::size_t name_count_ = 0;
  bool is_cut_in_tag_ = false;
  std::optional<std::size_t> blank_line_;
  Boundary boundary_;
};

}  // namespace

Boundary find_boundary(std::string_view text, bool starts_line, bool is_all) {
  return Scan(text, starts_line, is_all).run();
}

}  // namespace warpmate::pgn
