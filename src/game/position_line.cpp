#include "game/position_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "game/algebraic.hpp"
#include "game/replay.hpp"
#include "notation/en_passant_mark.hpp"
#include "notation/epd.hpp"
#include "notation/fields.hpp"
#include "notation/names.hpp"
#include "pgn/limits.hpp"

namespace warpmate {
namespace {

using pgn::Code;

bool is_standard_opcode(std::string_view opcode) {
  constexpr auto kOpcodes = std::to_array<std::string_view>(
      {"acd", "acn",  "acs", "am", "bm", "cc", "ce", "dm", "eco",    "fmvn", "hmvc", "id",
       "nic", "noop", "pm",  "pv", "rc", "sm", "sv", "ts", "resign", "tcgs", "tcri", "tcsi"});
  // The comments c0 to c9, the names v0 to v9, and the counts of perft suites.
  const std::string_view stem = opcode.substr(0, opcode.find_last_not_of("0123456789:") + 1);
  const bool is_numbered = stem != opcode && (stem == "c" || stem == "v" || stem == "D" ||
                                              stem == "d" || stem == "perft");
  return is_numbered || opcode.starts_with("draw_") || std::ranges::count(kOpcodes, opcode) > 0;
}

bool is_san(std::string_view text) { return read_san(text).error == SanError::None; }

/// Anyone may add an opcode, but only its semicolon tells it from other words.
bool is_operation(const EpdOperation& operation) {
  const auto is_letter = [](char c) { return lower_case(c) != upper_case(c); };
  const auto is_in_name = [&](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  std::string_view operands = operation.operands;
  // `d4 d5` are moves, but `d4 197281` is a count and `c1 "text"` a comment.
  const std::string_view first = take_field(operands);
  if (is_san(operation.opcode) && (first.empty() || is_san(first))) return false;
  return is_standard_opcode(operation.opcode) ||
         (operation.has_semicolon && is_letter(operation.opcode.front()) &&
          std::ranges::all_of(operation.opcode, is_in_name));
}

/// The words up to a remark, without move numbers and the signs that people put around moves.
std::vector<std::string_view> moves_in(std::string_view operands) {
  constexpr std::string_view kSigns = "\",!?";
  std::vector<std::string_view> moves;
  for (std::string_view word; !(word = take_field(operands)).empty() && !is_remark(word);) {
    if (const std::size_t number = word.find_first_not_of("0123456789");
        number != std::string_view::npos && word[number] == '.') {
      word.remove_prefix(std::min(word.find_first_not_of('.', number), word.size()));
    }
    word.remove_prefix(std::min(word.find_first_not_of(kSigns), word.size()));
    word = word.substr(0, word.find_last_not_of(kSigns) + 1);
    if (word.size() > en_passant_mark_length(word)) moves.push_back(word);
  }
  return moves;
}

struct SpacedMove {
  std::string_view written;
  std::string text;  // without its blanks
};

/// Like `moves_in`, but a move may be typed in several words, as "e8 = Q +" is.
std::vector<SpacedMove> spaced_moves_in(std::string_view operands) {
  constexpr std::size_t kMostWords = 7;
  const std::vector<std::string_view> words = moves_in(operands);
  std::vector<SpacedMove> moves;
  for (std::size_t first = 0, last = 0; first < words.size(); first = ++last) {
    std::string joined(words[first]);
    SpacedMove& move = moves.emplace_back(SpacedMove{words[first], joined});
    // "e4 d4" are two moves, although "e4d4" is one.
    for (std::size_t next = first + 1; next < std::min(first + kMostWords, words.size()) &&
                                       !(is_san(words[next - 1]) && is_san(words[next]));
         ++next) {
      joined += words[next];
      if (!is_san(joined) && !(words[next] == "+" && next == last + 1)) continue;
      move = {{words[first].begin(), words[next].end()}, joined};
      last = next;
    }
  }
  return moves;
}

/// A mate's distance, as in `bm #3`, is taken for a remark and so passes.
void check_operands(const EpdOperation& operation, const ReadingOptions& options,
                    CheckedGame& game) {
  AlgebraicReader reader(options.letters, {});
  for (const auto& [written, text] : spaced_moves_in(operation.operands)) {
    const AlgebraicMove read = reader.read(text, game.end);
    if (read.error == SanError::None) continue;
    game.diagnostics.add(Code::BadOperand, written,
                         fmt::format("{} {}{}", operation.opcode, pgn::excerpt(written),
                                     refusal_of(read, game.end).message));
  }
}

void check_operations(const EpdLine& line, const ReadingOptions& options, CheckedGame& game) {
  for (const EpdOperation& operation : line.operations) {
    if (is_remark(operation.opcode)) return;
    if (operation.opcode == "bm" || operation.opcode == "am") {
      check_operands(operation, options, game);
    } else if (operation.opcode != "moves" && !is_operation(operation)) {
      const std::string_view words(operation.opcode.begin(), operation.operands.end());
      game.diagnostics.add(
          Code::UnknownOperation, words,
          fmt::format("{} is no EPD operation; moves to play follow the word `moves`",
                      pgn::excerpt(pgn::trim(words))));
    }
  }
}

bool play_moves(const EpdLine& line, const ReadingOptions& options, CheckedGame& game) {
  std::vector<pgn::Token>& tokens = game.written.tokens;
  for (const EpdOperation& operation : line.operations) {
    if (is_remark(operation.opcode)) break;
    if (operation.opcode != "moves") continue;
    for (const std::string_view move : moves_in(operation.operands))
      tokens.push_back({move, pgn::Token::Kind::Move});
  }
  if (tokens.size() > pgn::kMaxPlies) {
    game.diagnostics.add(Code::LimitExceeded, tokens[pgn::kMaxPlies].text,
                         "past the limit of 32,767 plies a line");
    return false;
  }
  return replay(game, {.letters = options.letters});
}

/// "3", "#3" or "#-3".
std::optional<int> moves_to_mate(std::string_view operands) {
  std::string_view word = take_field(operands);
  if (word.starts_with('#')) word.remove_prefix(1);
  int moves = 0;
  const auto [end, failure] = std::from_chars(word.begin(), word.end(), moves);
  return failure == std::errc{} && end == word.end() && moves != 0 ? std::optional(moves)
                                                                   : std::nullopt;
}

}  // namespace

std::string_view line_of(const CheckedGame& game) {
  const std::string_view text = game.record.text;
  return pgn::trim(text.substr(pgn::skip_blanks(text, 0)));
}

std::string_view read_id(const CheckedGame& position) {
  std::string_view id;
  if (position.record.text.find("id") == std::string::npos) return id;
  for (const auto& [opcode, operands, has_semicolon] : split_epd(line_of(position)).operations) {
    if (is_remark(opcode)) break;
    if (opcode == "id") id = pgn::trim(operands);
  }
  const bool is_quoted = id.size() > 1 && id.starts_with('"') && id.ends_with('"');
  return is_quoted ? id.substr(1, id.size() - 2) : id;
}

TestPosition read_test(const CheckedGame& position) {
  TestPosition test;
  const PieceLetters english;
  AlgebraicReader reader(english, {});
  for (const auto& [opcode, operands, has_semicolon] : split_epd(line_of(position)).operations) {
    if (is_remark(opcode)) break;
    if (opcode == "dm" || (opcode == "bm" && pgn::trim(operands).starts_with('#')))
      test.mate = moves_to_mate(operands);
    if (opcode != "bm" && opcode != "am") continue;
    for (const auto& [written, text] : spaced_moves_in(operands)) {
      if (const AlgebraicMove read = reader.read(text, position.end); read.error == SanError::None)
        (opcode == "bm" ? test.best : test.avoided).push_back(read.move);
    }
  }
  return test;
}

GameStatus check_position_line(CheckedGame& game, const ReadingOptions& options) {
  const std::string_view text = game.written.start = line_of(game);
  if (game.record.text.size() > pgn::kMaxGameBytes) {
    game.diagnostics.add(Code::LimitExceeded, text, "past the limit of 16 MiB a line");
    return GameStatus::Invalid;
  }
  // Only a cell of a table can have several.
  if (pgn::find_line_end(text, 0) < text.size()) {
    game.diagnostics.add(Code::InvalidFen, text, "a position has one line, and this has several");
    return GameStatus::Invalid;
  }
  const EpdLine line = split_epd(text);
  if (!set_up(game, parse_fen(line.fen, options.position_rules), text) ||
      !play_moves(line, options, game)) {
    return GameStatus::Invalid;
  }
  check_operations(line, options, game);
  return GameStatus::Ok;
}

PositionLine read_position_line(std::string_view text) {
  CheckedGame game;
  game.record.text = text;
  PositionLine line{parse_epd(line_of(game)), "", {}};
  if (check_position_line(game, {.position_rules = CastlingRules::Chess960}) == GameStatus::Ok)
    line.fen.position = game.end;
  for (const pgn::Diagnostic& diagnostic : game.diagnostics.all()) {
    if (severity_of(diagnostic.code) == pgn::Severity::Error) line.error = diagnostic.message;
    if (diagnostic.code == Code::UnknownOperation || diagnostic.code == Code::BadOperand)
      line.warnings.push_back(diagnostic.message);
  }
  return line;
}

}  // namespace warpmate
