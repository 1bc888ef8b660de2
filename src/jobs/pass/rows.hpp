// What a job makes of one game or position: text for its outputs, and figures for its totals.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "report/summary.hpp"
#include "report/totals.hpp"
#include "store/summary_log.hpp"

namespace warpmate {

/// The outputs that grow with each game, and then those that are written at the end.
enum Stream : std::uint8_t {
  MainStream,
  RejectsStream,
  DuplicatesStream,
  MovesStream,
  CandidatesStream,
  GamesStream,
  PuzzlesStream,
  PlayersStream,
  PageStream
};
inline constexpr std::size_t kStreams = PageStream + 1;

struct PuzzleLine {
  std::string position;  // by `position_to_solve`
  std::string row;
};

struct EntryRows {
  std::array<std::string, PuzzlesStream> texts;  // by Stream
  std::vector<PuzzleLine> puzzles;
  std::unique_ptr<GameSummary> summary;
  /// From a job with checkpoints, for a game that the page shows.
  std::unique_ptr<PageFacts> page_facts;
  std::string student_name;
};

struct Tally {
  std::uint64_t nodes = 0;
  std::uint32_t kept_evals = 0;
  std::array<std::uint32_t, 4> judgements{};  // by Judgement
  std::optional<Outcome> outcome;
  std::optional<bool> is_solved;  // for a position of a test suite
  bool has_evals = false;
  bool has_marks_of_others = false;
  StudentTotals student;
};

}  // namespace warpmate
