#include "game/algebraic.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "notation/explain.hpp"
#include "notation/names.hpp"

namespace warpmate {
namespace {

constexpr std::string_view kEnglishLetters = "KQRBNP";

AlgebraicMove read_exactly(std::string_view text, const Position& position) {
  const ParsedSan parsed = read_san(text);
  if (parsed.error != SanError::None) return {.san = parsed.san, .error = parsed.error};
  const ResolvedSan resolved = resolve(parsed.san, position);
  return {parsed.san, resolved.move, resolved.error};
}

bool is_unreadable(SanError error) {
  return error != SanError::None && error < SanError::Unreachable;
}

/// English letters that the language lacks become unreadable.
std::string in_english(std::string_view text, const PieceLetters& letters) {
  std::string english;
  while (!text.empty()) {
    std::size_t length = 0;
    char letter = kEnglishLetters.find(text.front()) == std::string_view::npos ? text.front() : '?';
    for (std::size_t i = 0; i < letters.size(); ++i) {
      if (letters[i].size() <= length || !text.starts_with(letters[i])) continue;
      length = letters[i].size();
      letter = kEnglishLetters[i];
    }
    english += letter;
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return english;
}

/// With its first letter as a piece, or as a file.
AlgebraicMove read_respelled(std::string_view text, bool as_piece, const Position& position) {
  std::string spelling(text);
  std::ranges::transform(spelling, spelling.begin(), lower_case);
  if (as_piece) spelling.front() = upper_case(spelling.front());
  AlgebraicMove read = read_exactly(spelling, position);
  read.has_wrong_case = true;
  return read;
}

/// Of two readings of one text, the one that can be played, or else the one that says more.
AlgebraicMove either(const AlgebraicMove& first, const AlgebraicMove& second) {
  if (first.error != SanError::None) {
    return second.error == SanError::None ||
                   (is_unreadable(first.error) && !is_unreadable(second.error))
               ? second
               : first;
  }
  if (second.error != SanError::None || second.move == first.move) return first;
  return {.san = first.san, .error = SanError::Ambiguous, .has_wrong_case = true};
}

}  // namespace

PieceLetters read_piece_letters(std::string_view text) {
  PieceLetters letters;
  const bool has_commas = text.find(',') != std::string_view::npos;
  for (const char c : text) {
    const bool continues = has_commas ? c != ',' : (c & 0xC0) == 0x80;
    if (letters.empty() || !continues) letters.emplace_back();
    if (c != ',' && c != ' ') letters.back() += c;
  }
  const auto is_name = [](const std::string& name) {
    return !name.empty() && (upper_case(name[0]) != lower_case(name[0])
                                 ? upper_case(name[0]) == name[0] && name != "O"
                                 : (name[0] & 0x80) != 0);
  };
  if ((letters.size() != 5 && letters.size() != 6) || !std::ranges::all_of(letters, is_name) ||
      std::set(letters.begin(), letters.end()).size() < letters.size()) {
    throw std::invalid_argument(
        "--piece-letters needs five different capitals, for king, queen, rook, bishop and knight, "
        "such as KDTLS");
  }
  return letters;
}

AlgebraicMove AlgebraicReader::read(std::string_view text, const Position& position) {
  return letters_.empty() ? read_english(text, position)
                          : read_exactly(in_english(text, letters_), position);
}

AlgebraicMove AlgebraicReader::read_english(std::string_view text, const Position& position) {
  const AlgebraicMove read = read_exactly(text, position);
  if (is_unreadable(read.error)) {
    return either(
        read, either(read_respelled(text, true, position), read_respelled(text, false, position)));
  }
  // A small b is a file, unless only a bishop fits or the writer has no capitals.
  const bool may_be_bishop = text.front() == 'b' && text.size() > 2 && !is_digit(text[1]) &&
                             read.error != SanError::MissingPromotion;
  if (!may_be_bishop || (read.error == SanError::None && !has_small_pieces())) return read;
  return either(read, read_respelled(text, true, position));
}

bool AlgebraicReader::has_small_pieces(std::size_t plain_tokens) {
  if (!has_small_pieces_) {
    has_small_pieces_ =
        std::ranges::any_of(game_.subspan(plain_tokens), [](const pgn::Token& token) {
          return token.kind == pgn::Token::Kind::Move && token.text.front() > 'h' &&
                 piece_type_of(upper_case(token.text.front())) != PieceType::None;
        });
  }
  return *has_small_pieces_;
}

Finding refusal_of(const AlgebraicMove& read, const Position& position) {
  using pgn::Code;
  if (read.error == SanError::Ambiguous && read.has_wrong_case &&
      resolve(read.san, position).error == SanError::None) {
    return {Code::AmbiguousMove, " is ambiguous: the b may be a pawn's file or a bishop"};
  }
  const std::string cause = explain(read.error, read.san, position);
  if (read.error == SanError::Ambiguous) return {Code::AmbiguousMove, " is ambiguous: " + cause};
  if (!is_unreadable(read.error)) return {Code::IllegalMove, " is illegal: " + cause};
  return {Code::UnreadableMove,
          " is unreadable: " + cause + "; see --piece-letters and --from-notation"};
}

}  // namespace warpmate
