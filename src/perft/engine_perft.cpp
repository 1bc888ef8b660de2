#include "perft/engine_perft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "perft/move_rules.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

Position position_after(Position position, std::span<const Move> moves) {
  for (const Move move : moves) position = position.after(move);
  return position;
}

}  // namespace

bool EnginePerft::can_play(const Position& position) const {
  return !has_chess960_rights(position) || engine_.plays_chess960();
}

PerftAnswer EnginePerft::ask_with(std::string_view command, const Position& start,
                                  std::span<const Move> moves, int depth) {
  PerftAnswer answer{depth, MoveList(position_after(start, moves)).size()};
  engine_.wait_until_ready(stop_);
  engine_.set_position(start, moves, chess960_);
  const auto read = [&, has_stopped = false](const std::string& line) mutable {
    // A search without a limit might never end.
    if (line.find(" pv ") != std::string::npos && !std::exchange(has_stopped, true))
      engine_.tell("stop");
    return answer.read_line(line);
  };
  try {
    engine_.ask(fmt::format("{} {}", command, depth), read, stop_);
  } catch (const std::invalid_argument& error) {
    engine_.fail(error.what());
  }
  return answer;
}

PerftAnswer EnginePerft::ask(const Position& start, std::span<const Move> moves, int depth) {
  PerftAnswer answer = ask_with(command_, start, moves, depth);
  if (!answer.has_searched) return answer;
  command_ = "perft";
  try {
    answer = ask_with(command_, start, moves, depth);
    if (answer.has_searched) engine_.fail("searched");
  } catch (const uci::EngineError& error) {
    throw uci::EngineError(fmt::format(
        "{}. It seems not to know `go perft` either, which it took for a search", error.what()));
  }
  return answer;
}

std::optional<EnginePerft::Divide> EnginePerft::divide_by_totals(const Position& start,
                                                                 std::vector<Move> moves,
                                                                 const PerftAnswer& answer,
                                                                 EngineFault& fault) {
  if (const Count found = ask(start, moves, 1).total;
      found != static_cast<Count>(answer.legal_moves)) {
    fault.reasons.push_back(
        fmt::format("The engine counts {} moves here, and {} are legal. To have the wrong ones "
                    "named, print a line like `e2e4: 20` for each move",
                    found, answer.legal_moves));
    return std::nullopt;
  }
  const MoveList legal(position_after(start, moves));
  Divide divide;
  Count sum = 0;
  moves.emplace_back();
  for (const Move move : legal) {
    moves.back() = move;
    const Count count = answer.depth > 1 ? ask(start, moves, answer.depth - 1).total : 1;
    divide.emplace(to_uci(move, chess960_), count);
    sum = add_counts(sum, count);
  }
  if (sum == answer.total) return divide;
  fault.reasons.emplace_back(
      "The engine's counts after each move here do not add up to its total: look at how it undoes "
      "moves, and at its hash table");
  return std::nullopt;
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
      fault.reasons.push_back(fmt::format("{} must be written {}", name, proper));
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
    PerftAnswer answer = ask(position, moves, depth);
    if (answer.divide.empty() && answer.total > 0) {
      std::optional<Divide> divide = divide_by_totals(position, moves, answer, fault);
      if (!divide) return fault;
      answer.divide = std::move(*divide);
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
