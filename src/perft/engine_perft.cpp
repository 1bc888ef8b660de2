#include "perft/engine_perft.hpp"

#include <algorithm>

#include "notation/fields.hpp"
#include "perft/count_text.hpp"
#include "perft/move_rules.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/names.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

/// In lower case, without punctuation or a leading `info string`.
std::vector<std::string> words_of(std::string line) {
  std::erase(line, ',');
  for (char& c : line) c = c == ':' || c == '=' || c == '-' ? ' ' : lower_case(c);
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

/// "Nodes searched: 20", "Total: 20", "nodes 20 time 1", or the number alone.
std::optional<Count> read_total(std::span<const std::string> words) {
  const auto is_label = [](const std::string& word) {
    return word == "nodes" || word == "searched" || word == "total";
  };
  const auto number = std::ranges::find_if_not(words, is_label);
  if (number == words.end() || (number == words.begin() && words.size() > 1)) return std::nullopt;
  return read_count(*number);
}

}  // namespace

bool EnginePerft::can_play(const Position& position) const {
  return !has_chess960_rights(position) || engine_.plays_chess960();
}

EnginePerft::Answer EnginePerft::ask(const Position& start, std::span<const Move> moves,
                                     int depth) {
  Answer answer;
  Count sum = 0;
  const auto hear = [&](const std::string& line) {
    const std::vector<std::string> words = words_of(line);
    if (words.empty()) return false;
    if (words[0] == "bestmove") engine_.fail("searched, so it seems not to know `go perft`,");
    if (words.size() >= 2 && is_move(words[0])) {
      const std::optional<Count> count = read_count(words[1]);
      if (!count) engine_.fail("printed `" + words[1] + "` as the count of " + words[0]);
      if (answer.divide.size() == kMaxMoves)
        engine_.fail("listed more moves than any position has");
      answer.divide.emplace(words[0], *count);
      sum = add_counts(sum, *count);
      return false;
    }
    const std::optional<Count> total = read_total(words);
    answer.total = total.value_or(0);
    return total.has_value();
  };
  engine_.wait_until_ready(stop_);
  engine_.set_position(start, moves, chess960_);
  engine_.ask("go perft " + std::to_string(depth), hear, stop_);
  if (!answer.divide.empty() && sum != answer.total) {
    engine_.fail("gave a total of " + digits_of(answer.total) + " for moves that add up to " +
                 digits_of(sum));
  }
  return answer;
}

Count EnginePerft::count(const Position& position, int depth) {
  chess960_ = has_chess960_rights(position);
  return ask(position, {}, depth).total;
}

EnginePerft::Divide EnginePerft::true_divide(const Position& position, int depth) {
  Divide divide;
  for (const Move move : MoveList(position)) {
    const Position next = position.after(move);
    divide.emplace(to_uci(move, chess960_), truth_.count({&next, 1}, depth - 1, stop_).front());
  }
  return divide;
}

/// True if the engine's moves are not the legal ones.
bool EnginePerft::compare_moves(const Position& position, const Divide& found,
                                EngineFault& fault) const {
  Divide unexplained = found;
  for (const Move move : MoveList(position)) {
    const std::string name = to_uci(move, chess960_);
    if (const auto listed = unexplained.find(name); listed != unexplained.end()) {
      unexplained.erase(listed);
    } else {
      fault.missing.push_back(name);
      fault.reasons.push_back(name + " is missing: " + why_legal(position, move));
    }
  }
  for (const auto& [name, count] : unexplained) {
    fault.extra.push_back(name);
    const ParsedUci parsed = parse_uci(name, position);
    if (parsed.error != UciError::None) {
      fault.reasons.push_back(name + " is illegal: " + why_illegal(position, name));
    } else if (const std::string proper = to_uci(parsed.move, chess960_); proper != name) {
      fault.reasons.push_back((name + " must be written ").append(proper));
    } else {
      fault.reasons.push_back(name + " is listed twice");
    }
  }
  return !fault.reasons.empty();
}

/// If the engine is right when it is given the last position as a FEN, a move spoilt its board.
void EnginePerft::blame_a_move(std::span<const Position> path, std::span<const Move> moves,
                               EngineFault& fault) {
  const Divide right = true_divide(path.back(), 1);
  for (std::size_t from = path.size(); from-- > 0;) {
    if (ask(path[from], moves.subspan(from), 1).divide == right) continue;
    if (from == moves.size()) return;
    fault.reasons.push_back("Given this FEN the engine is right, so it makes " +
                            to_uci(moves[from], chess960_) +
                            " wrongly: " + effects_of(path[from], moves[from]));
    return;
  }
}

std::optional<EngineFault> EnginePerft::find_fault(const Position& position, int depth) {
  chess960_ = has_chess960_rights(position);
  std::vector<Position> path{position};
  std::vector<Move> moves;
  EngineFault fault;
  for (;; --depth) {
    fault.fen = to_fen(path.back());
    const Answer answer = ask(position, moves, depth);
    if (answer.divide.empty() && answer.total > 0) {
      fault.reasons.emplace_back("To find the fault, print a line like `e2e4: 20` for each move");
      return fault;
    }
    if (compare_moves(path.back(), answer.divide, fault)) {
      blame_a_move(path, moves, fault);
      return fault;
    }
    const Divide right = true_divide(path.back(), depth);
    const auto wrong = std::ranges::mismatch(right, answer.divide).in1;
    if (wrong == right.end()) break;
    if (depth == 1) {
      fault.reasons.push_back(wrong->first + " must count as 1 at depth 1");
      return fault;
    }
    moves.push_back(parse_uci(wrong->first, path.back()).move);
    path.push_back(path.back().after(moves.back()));
    fault.moves.push_back(wrong->first);
  }
  if (moves.empty()) return std::nullopt;
  fault.reasons.push_back("The engine counts rightly here, but not when its perft comes here by " +
                          fault.moves.back() +
                          ": look at how it undoes moves, and at its hash table");
  return fault;
}

}  // namespace warpmate
