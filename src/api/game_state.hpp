// What stands behind a Game.
#pragma once

#include <memory>
#include <string>

#include "jobs/pass/entry.hpp"
#include "warpmate/api/game.hpp"

namespace warpmate {

ReadingOptions reading_options_of(const ReadOptions& options);

struct Game::State {
  /// Checks the entry's game.
  State(std::unique_ptr<Entry> read, const ReadingOptions& options);

  /// For a game past the size limit, which comes in several records.
  void add_part(const pgn::Record& part);
  /// Puts them into the game, in place of earlier ones of ours.
  void take(GameNotes found, std::string_view tag);
  [[nodiscard]] bool is_whole() const { return is_whole_; }

  std::unique_ptr<Entry> entry;
  std::string file;  // which the entry points to
  std::string copy;  // of all its text, if it is not valid
  GameNotes notes;
  std::vector<MoveRemarks> remarks;  // empty until it has notes

 private:
  bool is_whole_ = false;
};

}  // namespace warpmate
