// A record, and all that reading and replaying it has shown.
#pragma once

#include <cstdint>
#include <forward_list>
#include <string_view>
#include <vector>

#include "game/reading.hpp"
#include "pgn/diagnostics.hpp"
#include "pgn/game.hpp"
#include "pgn/splitter.hpp"
#include "warpmate/chess/endings.hpp"
#include "warpmate/notation/fen.hpp"

namespace warpmate {

enum class GameStatus : std::uint8_t { Ok, Invalid, Skipped, Unselected };

/// A line of a FEN or EPD file counts as a game, most often without moves. It stays where it is
/// made, because its views point into its own record.
struct CheckedGame {
  CheckedGame() = default;
  CheckedGame(const CheckedGame&) = delete;
  CheckedGame& operator=(const CheckedGame&) = delete;

  // What the reader sets.
  std::string_view file;
  std::uint64_t number = 0;  // from 1 in each file
  pgn::Record record;
  bool is_position = false;
  bool is_json = false;  // then `check` turns the text of its record into PGN
  /// Why a row of a table is no game or position, whatever its text says. Empty for most.
  std::string_view flaw;
  /// Set for a file's first record that is not UTF-8: the index of the first wrong byte.
  std::optional<std::size_t> not_utf8_at;

  // What `check` sets.
  pgn::Game written;
  pgn::Diagnostics diagnostics;
  std::uint64_t line = 0;
  GameStatus status = GameStatus::Invalid;
  Fit fit = Fit::Passes;  // why it is unselected

  // These hold only with the status Ok.
  Position start{};
  std::vector<Move> moves;  // of the main line
  Position end{};
  Ending ending = Ending::None;
  bool fen_was_amended = false;                // a part of the FEN was dropped or filled in
  std::string repair_note;                     // what a comment of ours points to
  std::forward_list<std::string> added_texts;  // what the tokens and tags of our notes point to
  /// A tag whose value an option has replaced or dropped. Empty for none.
  std::string_view lost_tag;
};

/// Parses, selects and replays.
///
/// Afterwards each Move token of an Ok game holds its move, and what could not be played in a
/// variation has become a comment.
void check(CheckedGame& game, const ReadingOptions& options = {});

/// For what shows only after `check`. `where` is a part of the record's text.
void add_finding(CheckedGame& game, pgn::Code code, std::string_view where, std::string message);

/// A step of `check`: takes the start position, or reports at `where` why it is invalid.
bool set_up(CheckedGame& game, const ParsedFen& fen, std::string_view where);

}  // namespace warpmate
