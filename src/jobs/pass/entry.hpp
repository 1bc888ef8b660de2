// One game or position on its way from the input to the outputs.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>

#include "jobs/pass/rows.hpp"
#include "jobs/pass/table_row.hpp"
#include "pipeline/item.hpp"
#include "report/pgn/others_notes.hpp"
#include "report/tables/duplicates.hpp"
#include "select/repeats.hpp"
#include "store/input_mark.hpp"

namespace warpmate {

/// How many games were not selected, by Fit, without becoming entries.
using PassedOver = std::array<std::uint32_t, static_cast<std::size_t>(Fit::Fails) + 1>;

/// A job that searches derives its own from this, to hold what the search finds.
struct Entry : Item {
  // What the Reader sets.
  CheckedGame game;
  std::uint64_t ordinal = 0;        // of the game, from 1 through all the inputs
  InputMark mark;                   // up to its end
  std::unique_ptr<CsvCells> cells;  // for a position from a CSV file

  // What the Intake decides.
  PassedOver passed_over{};  // since the entry before
  bool was_written = false;  // by the run that this one resumes
  bool is_past_end = false;  // of what --first asks for
  GamePrints prints;
  std::uint64_t first_copy = 0;  // the ordinal of the game that it repeats
  std::optional<Duplicate> duplicate;

  // What the job's steps make of it.
  OthersNotes others_notes;   // as it was read; set only by `read_others_notes`
  bool is_abandoned = false;  // by a job that is failing, so no checkpoint may count it as done
  EntryRows rows;
  Tally tally;

  /// For the main output.
  [[nodiscard]] std::string& output() { return rows.texts[MainStream]; }
  [[nodiscard]] const std::string& output() const { return rows.texts[MainStream]; }

  [[nodiscard]] std::size_t bytes() const final {
    // Even the shortest game has its lists of tags and tokens.
    constexpr std::size_t kLeastBytesOfLists = 1024;
    return sizeof *this + game.record.text.size() + (game.is_position ? 0 : kLeastBytesOfLists);
  }
  [[nodiscard]] bool is_repeat() const { return first_copy > 0; }
  [[nodiscard]] bool is_wanted() const {
    return !was_written && !is_repeat() && !is_past_end && game.status != GameStatus::Unselected;
  }
  /// An unselected game keeps only the diagnostics that are about its file.
  [[nodiscard]] bool is_reported_though_left_out() const {
    return !was_written && !is_past_end &&
           (game.status == GameStatus::Unselected ||
            (is_repeat() && (game.not_utf8_at || game.record.nul_bytes_after > 0)));
  }
  [[nodiscard]] bool is_valid() const { return is_wanted() && game.status == GameStatus::Ok; }
};

/// A job's items, as the entries that they are.
template <std::derived_from<Entry> Own>
struct Entries : std::ranges::transform_view<Items, Own* (*)(Item*)> {
  // NOLINTNEXTLINE(google-explicit-constructor): a stage calls a job's functions with its items.
  Entries(Items items)
      : Entries::transform_view(items, [](Item* item) { return static_cast<Own*>(item); }) {}
};

}  // namespace warpmate
