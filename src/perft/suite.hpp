// Perft suites, in the forms that people publish them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "warpmate/notation/fen.hpp"
#include "warpmate/perft/count.hpp"

namespace warpmate {

struct SuiteRow {
  std::uint64_t line = 0;  // in JSON, the entry's number
  Position position{};
  std::map<int, std::optional<Count>> counts;  // by depth
  std::string error;                           // why the row cannot be run
  std::vector<FenWarning> warnings;
  std::vector<std::string> other_warnings;  // of the words after the FEN

  // For the readers. The first error stays.
  void set_position(const ParsedFen& parsed);
  /// From a FEN, and any moves after it.
  void read_position(std::string_view text);
  void add_count(std::string_view depth, std::string_view count);
  void fail(const std::string& cause);
};

struct Suite {
  std::string file;
  std::vector<SuiteRow> rows;
};

inline constexpr std::size_t kMostSuitePositions = 1'000'000;

struct SuiteSource {
  std::string encoding;
  /// Of the distinct positions in games, every so many is taken.
  std::size_t every = 1;
};

/// A suite, a list of FENs, or the positions of games. Throws past kMostSuitePositions.
Suite read_suite(const std::string& path, const SuiteSource& source, const std::stop_token& stop);

/// Adds what one line of a text suite says.
void read_suite_line(std::string_view line, std::uint64_t number, std::vector<SuiteRow>& rows);
/// Throws std::runtime_error if the text is not JSON.
std::vector<SuiteRow> read_json_suite(std::string_view text);

}  // namespace warpmate
