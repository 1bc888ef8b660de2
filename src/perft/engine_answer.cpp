#include "perft/engine_answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <vector>

#include "notation/fields.hpp"
#include "notation/names.hpp"
#include "perft/count_text.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

using Words = std::span<const std::string>;

/// In lower case, without punctuation or a leading `info string`.
std::vector<std::string> words_of(std::string line) {
  constexpr std::string_view kPunctuation = ":=-()";
  std::erase(line, ',');
  for (char& c : line) c = kPunctuation.find(c) != std::string_view::npos ? ' ' : lower_case(c);
  std::string_view rest = line;
  std::vector<std::string> words;
  for (std::string_view word; !(word = take_field(rest)).empty();) {
    if (!words.empty() || (word != "info" && word != "string")) words.emplace_back(word);
  }
  return words;
}

bool is_move(std::string_view word) {
  return (word.size() == 4 || word.size() == 5) && read_square(word.substr(0, 2)) &&
         read_square(word.substr(2, 2));
}

bool has_any(Words words, std::initializer_list<std::string_view> wanted) {
  return std::ranges::find_first_of(words, wanted) != words.end();
}

bool names_a_total(const std::string& word) {
  return has_any({&word, 1}, {"nodes", "node", "searched", "total", "leaves", "leaf", "leafs",
                              "moves", "positions", "count", "perft", "result", "sum"});
}

Count sum_of(const PerftAnswer::Divide& divide) {
  Count sum = 0;
  for (const auto& [move, count] : divide) sum = add_counts(sum, count);
  return sum;
}

/// "Nodes searched: 20", "Leaves 20", "perft(1) = 20", "20 nodes in 1 ms", or the number alone.
std::optional<Count> read_total(Words words, const PerftAnswer& answer) {
  if (has_any(words, {"score", "pv", "currmovenumber"})) return std::nullopt;
  while (words.size() >= 2 && has_any(words.first(1), {"perft", "depth"}) &&
         (words[1] == "depth" || words[1] == std::to_string(answer.depth))) {
    words = words.subspan(words[1] == "depth" ? 1 : 2);
  }
  const auto number =
      std::ranges::find_if(words, [](const auto& word) { return read_count(word).has_value(); });
  if (number == words.end()) return std::nullopt;
  const Count count = *read_count(*number);
  const Words label = number == words.begin() ? words.subspan(1, words.size() > 1 ? 1 : 0)
                                              : Words(words.begin(), number);
  const bool has_listed = !answer.divide.empty() || answer.legal_moves == 0;
  // The sum of the moves' counts is the total, whatever the engine calls it.
  if (has_listed && count == sum_of(answer.divide) && !has_any(label, {"time"})) return count;
  // Some engines say how many first moves there are, before their list or after it.
  const Count first_moves = has_listed ? answer.divide.size() : answer.legal_moves;
  if (has_any(label, {"moves"}) && answer.depth > 1 && count == first_moves) return std::nullopt;
  return std::ranges::all_of(label, names_a_total) ? std::optional(count) : std::nullopt;
}

template <typename... Values>
[[noreturn]] void reject(fmt::format_string<Values...> text, Values&&... values) {
  throw std::invalid_argument(fmt::format(text, std::forward<Values>(values)...));
}

}  // namespace

bool PerftAnswer::read_line(const std::string& line) {
  const std::vector<std::string> words = words_of(line);
  if (words.empty()) return false;
  has_searched = words[0] == "bestmove";
  if (has_searched) return true;
  if (words.size() >= 2 && is_move(words[0])) {
    // As in "e2e4: 20" and "e2e4 nodes 20".
    const std::string& word = words[words.size() > 2 && names_a_total(words[1]) ? 2 : 1];
    const std::optional<Count> count = read_count(word);
    if (!count) reject("printed `{}` as the count of {}", word, words[0]);
    if (divide.size() == kMaxMoves) reject("listed more moves than any position has");
    divide.emplace(words[0], *count);
    return false;
  }
  const std::optional<Count> found = read_total(words, *this);
  if (!found) return false;
  total = *found;
  if (!divide.empty() && sum_of(divide) != total) {
    reject("gave a total of {} for moves that add up to {}", total, sum_of(divide));
  }
  return true;
}

}  // namespace warpmate
