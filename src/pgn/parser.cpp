#include "pgn/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <utility>

#include "pgn/limits.hpp"
#include "pgn/plain_game.hpp"
#include "pgn/plain_words.hpp"

namespace warpmate::pgn {
namespace {

using Kind = Lexeme::Kind;

/// With one more tag of that name. Those that we may add do not count, so that we can read all
/// that we write.
bool is_past_tag_limit(const Game& game, std::string_view name) {
  std::size_t counted = game.tags.size() + 1;
  for (const std::string_view ours :
       {"Event", "Site", "Date", "Round", "White", "Black", "Result", "SetUp", "Variant", "ECO",
        "Opening", "Termination", "Annotator", "Warpmate"})
    counted -= same_name(name, ours) || game.find_tag(ours) != nullptr ? 1 : 0;
  return counted > kMaxTags;
}

bool has_repeated_name(std::span<const Tag> tags) {
  std::bitset<256> seen;  // by a hash that tells the usual names apart
  for (auto tag = tags.begin(); tag != tags.end(); ++tag) {
    const std::string_view name = tag->name;
    const std::size_t hash =
        (name.size() * 53 + (name.front() & 31) * 17 + (name.back() & 31)) % seen.size();
    const auto is_same = [&](const Tag& other) { return same_name(other.name, name); };
    if (seen[hash] && std::any_of(tags.begin(), tag, is_same)) return true;
    seen[hash] = true;
  }
  return false;
}

class Parser {
 public:
  Parser(const Record& record, const ParseOptions& options, Braces braces, Diagnostics& diagnostics)
      : text_(record.text),
        options_(options),
        lexer_(text_, record.start.column == 1, braces),
        diagnostics_(diagnostics) {
    constexpr std::size_t kUsualTags = 20;
    constexpr std::size_t kUsualBytesAToken = 5;
    constexpr std::size_t kMostReserved = 512;
    game_.start = text_.substr(0, 0);
    game_.tags.reserve(kUsualTags);
    game_.tokens.reserve(std::min(text_.size() / kUsualBytesAToken, kMostReserved));
  }

  Game run() && {
    read_plain_tags();
    while (!diagnostics_.has_error() && !game_.is_unwanted) {
      if (section_ == Section::Moves && options_.scan == nullptr) read_plain_moves();
      const Lexeme lexeme =
          options_.scan != nullptr ? lexer_.next(section_, options_.scan) : lexer_.next(section_);
      if (lexeme.kind == Kind::End) {
        finish();
        break;
      }
      read(lexeme);
    }
    return std::move(game_);
  }

 private:
  void read_plain_tags() {
    PlainGame plain;
    plain.header.tags = std::move(game_.tags);
    const std::size_t passed = scan_plain_tags(text_, plain);
    game_.tags = std::move(plain.header.tags);
    // A repeated tag is left to the general way, which reports it.
    if (has_repeated_name(game_.tags)) game_.tags.clear();
    if (game_.tags.empty()) return;
    enter(Section::Tags, text_.substr(0, passed));
    lexer_.pass(passed);
  }

  void read_plain_moves() {
    // The move that passes the limit is left to the general way.
    const PlainWords taken =
        take_plain_words(text_.substr(lexer_.offset()), game_.tokens, kMaxPlies - plies_);
    lexer_.pass(taken.bytes);
    if (opened_.empty()) plies_ += taken.moves;
  }

  void read(const Lexeme& lexeme) {
    const std::string_view text = lexeme.text;
    switch (lexeme.kind) {
      case Kind::Tag:
      case Kind::MalformedTag:
        return read_tag(lexeme);
      case Kind::Comment:
        if (ends_with_cut_mark(text) && text.size() <= kMaxCommentBytes) {
          return diagnostics_.add(Code::UnclosedComment, text,
                                  "the game's text was cut short here, or was no game");
        }
        return add_comment(text.substr(1, text.size() - 2), text);
      case Kind::LineComment:
        return add_comment(text.substr(1), text);
      case Kind::UnclosedComment:
        if (text.size() > kMaxCommentBytes) return add_comment(text, text);
        return diagnostics_.add(Code::UnclosedComment, text, "this comment has no closing }");
      case Kind::Remark:
        return add_comment(text, text);
      case Kind::Escape:
        return game_.escapes.push_back(text);
      case Kind::Prose:
        diagnostics_.add(
            Code::TextOutsideGame, text,
            fmt::format("text outside the moves is taken as a comment: {}", excerpt(text)));
        return add_comment(text, text);
      default:
        return read_movetext(lexeme);
    }
  }

  void read_movetext(const Lexeme& lexeme) {
    const std::string_view text = lexeme.text;
    if (section_ != Section::Moves) enter(Section::Moves, text);
    switch (lexeme.kind) {
      case Kind::Word:
        if (opened_.empty() && ++plies_ > kMaxPlies) exceed(text, "32,767 plies a game");
        return game_.tokens.push_back({text, Token::Kind::Move});
      case Kind::Glyph:
        // One that has no number, such as ???, is kept as a comment.
        if (const auto glyph = read_glyph(text)) {
          return game_.tokens.push_back({text, Token::Kind::Glyph, *glyph});
        }
        return add_comment(text, text);
      case Kind::Open:
        opened_.push_back(text);
        if (opened_.size() > kMaxVariationDepth) exceed(text, "256 levels of variations");
        return game_.tokens.push_back({text, Token::Kind::Open});
      case Kind::Close:
        if (opened_.empty()) {
          return diagnostics_.add(Code::UnmatchedBracket, text, "this ) closes no variation");
        }
        opened_.pop_back();
        return game_.tokens.push_back({text, Token::Kind::Close});
      case Kind::StrayBrace:
        return diagnostics_.add(Code::UnmatchedBracket, text, "this } closes no comment");
      case Kind::Result:
        if (!opened_.empty()) return add_comment(text, text);
        game_.termination = text;
        section_ = Section::BetweenGames;
        return;
      default:
        return;
    }
  }

  void enter(Section section, std::string_view text) {
    if (game_.start.empty()) game_.start = text;
    // Only a table's cell can hold that, since a file is split after each result.
    if (!game_.termination.empty())
      diagnostics_.add(Code::NoGame, text, "a second game begins here, and a row holds only one");
    if (section == Section::Moves) {
      if (game_.movetext.empty()) game_.movetext = {text.begin(), text_.end()};
      ask_if_wanted();
    }
    section_ = section;
  }

  void ask_if_wanted() { game_.is_unwanted = options_.wants && !options_.wants(game_); }

  void read_tag(const Lexeme& lexeme) {
    const std::string_view text = lexeme.text;
    enter(Section::Tags, text);
    if (lexeme.kind == Kind::MalformedTag && text.size() <= kMaxTagBytes) {
      return diagnostics_.add(Code::MalformedTag, text,
                              excerpt(text) + " is not a tag of the form [Name \"value\"]");
    }
    const Tag tag = lexeme.kind == Kind::Tag ? split_tag(text) : Tag{text, text};
    // Escapes do not count, since we may add them.
    if (tag.name.size() > kMaxTagBytes ||
        (tag.value.size() > kMaxTagBytes && without_escapes(tag.value).size() > kMaxTagBytes))
      return exceed(text, "64 KiB a tag");
    if (game_.tags.size() >= kMaxTags && is_past_tag_limit(game_, tag.name))
      return exceed(text, "1,024 tags a game");
    if (game_.find_tag(tag.name) != nullptr) {
      diagnostics_.add(
          Code::DuplicateTag, text,
          fmt::format("the tag {} is repeated; the last one counts", excerpt(tag.name)));
    }
    game_.tags.push_back(tag);
  }

  void add_comment(std::string_view body, std::string_view whole) {
    if (body.size() > kMaxCommentBytes) return exceed(whole, "1 MiB a comment");
    game_.tokens.push_back({body, Token::Kind::Comment});
  }

  void exceed(std::string_view where, const std::string& limit) {
    diagnostics_.add(Code::LimitExceeded, where, "past the limit of " + limit);
  }

  void finish() {
    game_.is_parsed = true;
    ask_if_wanted();
    if (game_.start.empty()) {
      diagnostics_.add(Code::NoGame, text_, "there are no tags and no moves here; is this PGN?");
    } else if (!opened_.empty()) {
      diagnostics_.add(Code::UnclosedVariation, opened_.back(), "this variation has no closing )");
    } else if (game_.termination.empty() && !take_double_forfeit()) {
      const std::string_view written = trim(text_);
      diagnostics_.add(Code::MissingResult, written.substr(written.size()),
                       "no result follows the moves; the game may be cut short");
    }
  }

  /// A last 0-0 is the result, and not castling, when the Result tag says so.
  bool take_double_forfeit() {
    if (game_.tag_value("Result") != "0-0" || game_.tokens.empty()) return false;
    const Token last = game_.tokens.back();
    if (last.kind != Token::Kind::Move || last.text != "0-0") return false;
    game_.termination = last.text;
    game_.tokens.pop_back();
    return true;
  }

  std::string_view text_;
  const ParseOptions& options_;
  Lexer lexer_;
  Diagnostics& diagnostics_;
  Section section_ = Section::BetweenGames;
  std::vector<std::string_view> opened_;
  std::size_t plies_ = 0;
  Game game_;
};

const Token* first_comment_with_brace(const Game& game) {
  const auto found = std::ranges::find_if(game.tokens, [](const Token& token) {
    return token.kind == Token::Kind::Comment && token.text.find('{') != std::string_view::npos;
  });
  return found == game.tokens.end() ? nullptr : &*found;
}

}  // namespace

bool is_too_long(std::string_view text, const Game& game) {
  const std::size_t size = trim(text).size();
  return size > kMaxGameBytes &&
         (size > kMaxAnnotatedGameBytes || game.find_tag("Warpmate") == nullptr);
}

Game parse_game(const Record& record, const ParseOptions& options, Diagnostics& diagnostics) {
  Diagnostics flat;
  Game game = Parser(record, options, Braces::Flat, flat).run();
  if (!record.is_last_part || (!options.may_have_grown && is_too_long(record.text, game))) {
    // A narrower limit says more, and other findings may come from the cut.
    if (flat.all().empty() || flat.all().back().code != Code::LimitExceeded) {
      flat = {};
      flat.add(Code::LimitExceeded, game.start, "past the limit of 16 MiB a game");
    }
  } else if (const Token* comment = flat.has_error() ? first_comment_with_brace(game) : nullptr) {
    Diagnostics nested;
    Game second_try = Parser(record, options, Braces::Nested, nested).run();
    if (!nested.has_error()) {
      nested.add(Code::NestedComment, comment->text, "braces inside a comment are read as nested");
      diagnostics = std::move(nested);
      return second_try;
    }
  }
  diagnostics = std::move(flat);
  return game;
}

}  // namespace warpmate::pgn
