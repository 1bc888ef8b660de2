#include "report/pgn/own_notes_format1.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "notation/names.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate::format1 {
namespace {

using Words = std::span<const std::string_view>;

constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::size_t kMostWords = 40;
constexpr std::size_t kMostPlies = 12;

std::vector<std::string_view> split(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t at = text.find_first_not_of(kBlanks); at != std::string_view::npos;) {
    words.push_back(text.substr(at, text.find_first_of(kBlanks, at) - at));
    at = text.find_first_not_of(kBlanks, at + words.back().size());
  }
  return words;
}

bool is_among(std::string_view word, std::string_view list) {
  return list.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

bool is_word_of_a_reason(std::string_view word) {
  constexpr std::string_view kVocabulary =
      " Allows Misses Leaves Loses Lets Breaks a the two three and for to by in into mate back-rank"
      " fork pin skewer discovered attack hanging material exchange winning way promote win slip"
      " stalemate repetition principle: castle early centre first before pawn knight bishop rook"
      " queen pawns knights bishops rooks queens ";
  if (word.ends_with('.')) word.remove_suffix(1);
  return is_among(word, kVocabulary) || std::ranges::all_of(word, is_digit) ||
         read_san(word).error == SanError::None;
}

bool starts_with(Words words, std::string_view sentence) {
  const std::vector<std::string_view> wanted = split(sentence);
  return words.size() >= wanted.size() && std::ranges::equal(words.first(wanted.size()), wanted);
}

/// How many of these words are ours.
std::size_t count_own(Words words, bool names_best_move) {
  if (!names_best_move && words.front() == "Excellent.") {
    if (starts_with(words.subspan(1), "A sound sacrifice.")) return 4;
    return starts_with(words.subspan(1), "The only good move.") ? 5 : 1;
  }
  if (!is_among(words.front(), " Inaccuracy. Mistake. Blunder. ")) return 0;
  if (!names_best_move) return 1;
  for (std::size_t at = 1; at < std::min(words.size(), kMostWords); ++at) {
    if (starts_with(words.subspan(at), "was best.")) return at + 2;
    if (!is_word_of_a_reason(words[at])) break;
  }
  return 0;
}

}  // namespace

std::string_view find_words(std::string_view text, bool names_best_move) {
  const std::vector<std::string_view> words = split(text);
  for (std::size_t first = 0; first < words.size(); ++first) {
    const std::size_t count = count_own(Words(words).subspan(first), names_best_move);
    if (count > 0) return {words[first].begin(), words[first + count - 1].end()};
  }
  return {};
}

std::string best_move_in(std::string_view text) {
  const std::vector<std::string_view> words = split(text);
  for (std::size_t at = 1; at < words.size(); ++at) {
    if (starts_with(Words(words).subspan(at), "was best.")) return std::string(words[at - 1]);
  }
  return "";
}

std::size_t find_line(std::span<const Remark> remarks, const Position& before,
                      std::string_view best_move) {
  std::vector<std::size_t> candidates;
  for (std::size_t i = 0; i < remarks.size(); ++i) {
    const std::vector<Move> moves = moves_of(remarks[i].variation);
    if (!moves.empty() && to_san(before, moves.front()) == best_move) candidates.push_back(i);
  }
  if (candidates.empty()) return std::string_view::npos;
  // We wrote ours first. If another line begins alike, that one may have been put before it.
  const std::span<const pgn::Token> first = remarks[candidates.front()].variation;
  const std::vector<Move> moves = moves_of(first);
  const auto is_no_rival = [&](std::size_t other) {
    const std::vector<Move> its_moves = moves_of(remarks[other].variation);
    return its_moves.size() == 1 || (its_moves == moves && is_bare(remarks[other].variation));
  };
  const bool is_ours = is_bare(first) && moves.size() <= kMostPlies &&
                       std::all_of(candidates.begin() + 1, candidates.end(), is_no_rival);
  return is_ours ? candidates.front() : std::string_view::npos;
}

}  // namespace warpmate::format1
