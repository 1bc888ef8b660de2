#include "perft/suite.hpp"

#include <stdexcept>
#include <unordered_set>

#include "game/position_line.hpp"
#include "io/input.hpp"
#include "io/paths.hpp"
#include "perft/count_text.hpp"
#include "perft/counter.hpp"
#include "pgn/foreign.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

/// A tag has a letter after its bracket, and JSON never does.
bool is_tag(std::string_view line) {
  return line.size() > 1 && line[0] == '[' &&
         std::isalpha(static_cast<unsigned char>(line[1])) != 0;
}

/// A site's export of games is JSON too.
bool may_be_json_suite(std::string_view head) {
  const auto has = [&](std::string_view key) { return head.find(key) != std::string_view::npos; };
  return pgn::trim(head).find_first_of("[{") == 0 && !head.starts_with("{\\rtf") &&
         !has("\"pgn\"") && !has("\"games\"") && !has("\"players\"");
}

void check_size(const Suite& suite) {
  if (suite.rows.size() <= kMostSuitePositions) return;
  throw std::runtime_error(suite.file + " has more than " + std::to_string(kMostSuitePositions) +
                           " positions; from games, --every N takes fewer");
}

void read_games(pgn::Splitter& splitter, std::size_t every, Suite& suite) {
  std::unordered_set<Key> seen;
  while (std::optional<pgn::Record> record = splitter.next_game()) {
    pgn::refuse_nul_bytes(*record, suite.file);
    if (!record->is_first_part) continue;
    CheckedGame game;
    game.record = std::move(*record);
    check(game);
    for (const pgn::Diagnostic& diagnostic : game.diagnostics.all()) {
      if (severity_of(diagnostic.code) != pgn::Severity::Error) continue;
      suite.rows.emplace_back().line = diagnostic.place.line;
      suite.rows.back().fail(diagnostic.message);
    }
    if (game.status != GameStatus::Ok) continue;
    const auto take = [&](const Position& position) {
      if (position.key() % every != 0 || !seen.insert(position.key()).second) return;
      suite.rows.emplace_back().line = game.line;
      suite.rows.back().position = position;
    };
    Position position = game.start;
    take(position);
    for (const Move move : game.moves) take(position = play(position, move));
    check_size(suite);
  }
}

std::vector<SuiteRow> read_json(pgn::Splitter& splitter, const std::string& name) {
  constexpr std::size_t kMostBytes = 256 << 20;
  std::string text;
  while (const std::optional<pgn::Record> record = splitter.next_line()) {
    pgn::refuse_nul_bytes(*record, name);
    text.append(record->text).append(record->is_last_part ? "\n" : "");
    if (text.size() > kMostBytes) throw std::runtime_error(name + " has over 256 MiB of JSON");
  }
  try {
    return read_json_suite(text);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(name + ": " + error.what());
  }
}

}  // namespace

void SuiteRow::fail(const std::string& cause) {
  if (error.empty()) error = cause;
}

void SuiteRow::set_position(const ParsedFen& parsed) {
  position = parsed.position;
  warnings = parsed.warnings;
  if (!parsed.ok()) fail("the FEN is invalid: " + std::string(describe(parsed.error)));
}

void SuiteRow::read_position(std::string_view text) {
  PositionLine read = read_position_line(text);
  set_position(read.fen);
  if (!read.error.empty()) fail(read.error);
  other_warnings = std::move(read.warnings);
}

void SuiteRow::add_count(std::string_view depth, std::string_view count) {
  const std::optional<Count> plies = read_count(depth);
  const std::optional<Count> value = read_count(count);
  if (!plies || *plies > kMaxPerftDepth) {
    fail("a depth is not a whole number from 0 to " + std::to_string(kMaxPerftDepth));
  } else if (!value) {
    fail("the count at depth " + digits_of(*plies) + " is not plain digits, or is too large");
  } else if (counts.try_emplace(static_cast<int>(*plies), value).first->second != value) {
    fail("depth " + digits_of(*plies) + " has two counts");
  }
}

Suite read_suite(const std::string& path, const SuiteSource& source, const std::stop_token& stop) {
  io::Input input(path, source.encoding, stop);
  pgn::Splitter splitter(input);
  Suite suite{input.name(), {}};
  if (!may_be_json_suite(splitter.peek())) pgn::refuse_foreign_text(splitter.peek(), suite.file);
  const std::string_view first = splitter.peek_line();
  if (io::content_suffix(path) == ".pgn" || is_tag(first) || first.starts_with("1.")) {
    read_games(splitter, source.every, suite);
  } else if (first.starts_with('[') || first.starts_with('{')) {
    suite.rows = read_json(splitter, suite.file);
  } else {
    while (const std::optional<pgn::Record> record = splitter.next_line()) {
      pgn::refuse_nul_bytes(*record, suite.file);
      if (record->is_first_part) read_suite_line(record->text, record->start.line, suite.rows);
      check_size(suite);
    }
  }
  check_size(suite);
  return suite;
}

}  // namespace warpmate
