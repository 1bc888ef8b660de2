// The choices among games that depend on the games before: --dedupe and --first.
#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <map>

#include "jobs/pass/reader.hpp"

namespace warpmate {

/// For a job that keeps other copies of its repeated games than the first.
struct CopyChoice {
  /// Given a repeat, the ordinal of the game in whose favour it is dropped, or 0 to keep it.
  std::function<std::uint64_t(const Entry&)> place_of{};
  /// On any thread, for each entry: puts the chosen copy there if it is such a place.
  std::function<void(Entry&)> put_in_place{};
};

class OrderedFilter {
 public:
  OrderedFilter(const Inputs& inputs, CopyChoice choice)
      : dedupe_(inputs.dedupe),
        first_(inputs.first),
        choice_(std::move(choice)),
        copies_(dedupe_.value_or(RepeatRule{}).sameness) {}

  /// Whether it must see the games that an earlier run has written.
  [[nodiscard]] bool has_memory() const { return dedupe_ || first_ > 0; }
  /// Whether nothing more will pass. On any thread.
  [[nodiscard]] bool is_exhausted() const { return is_exhausted_; }

  /// For a checked game, on any thread.
  void prepare(Entry& entry) const {
    const CheckedGame& game = entry.game;
    if (!dedupe_ || game.status != GameStatus::Ok) return;
    const bool has_variations =
        std::ranges::count(game.written.tokens, pgn::Token::Kind::Open, &pgn::Token::kind) > 0;
    entry.prints = prints_of(game, *dedupe_, has_variations ? others_notes_of(game).variations : 0);
  }

  /// In order. It need not see the games that are not selected.
  void admit(Entry& entry) {
    CheckedGame& game = entry.game;
    if (game.record.is_first_part) fit_ = game.fit;
    game.fit = fit_;
    if (fit_ != Fit::Passes) game.status = GameStatus::Unselected;
    entry.is_past_end = is_exhausted_;
    if (dedupe_ && game.status == GameStatus::Ok) find_first_copy(entry);
    if (fit_ == Fit::Passes && !entry.is_repeat() && game.record.is_last_part &&
        ++passed_ == first_)
      is_exhausted_ = true;
    if (!entry.is_wanted()) entry.positions = 0;
  }

 private:
  void find_first_copy(Entry& entry) {
    const CheckedGame& game = entry.game;
    files_.try_emplace(files_.end(), entry.ordinal - game.number, game.file);
    entry.first_copy = copies_.find_or_add(entry.prints, entry.ordinal).value_or(0);
    if (entry.is_repeat() && choice_.place_of) entry.first_copy = choice_.place_of(entry);
    if (!entry.is_repeat()) return;
    const auto& [games_before, file] = *std::prev(files_.lower_bound(entry.first_copy));
    entry.duplicate = {{game.file, game.number}, {file, entry.first_copy - games_before}};
  }

  std::optional<RepeatRule> dedupe_;
  std::uint64_t first_;
  CopyChoice choice_;
  FirstCopies copies_;
  std::map<std::uint64_t, std::string_view> files_;  // by the number of games before each
  std::uint64_t passed_ = 0;
  Fit fit_ = Fit::Passes;  // of the game whose later parts may follow
  std::atomic<bool> is_exhausted_ = false;
};

}  // namespace warpmate
