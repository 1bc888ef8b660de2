// The choices among games that depend on the games before: --dedupe and --first.
#pragma once

#include <atomic>

#include "pipeline/reader.hpp"

namespace warpmate {

class OrderedFilter {
 public:
  explicit OrderedFilter(const Inputs& inputs) : dedupe_(inputs.dedupe), first_(inputs.first) {}

  /// Whether it must see the games that an earlier run has written.
  [[nodiscard]] bool has_memory() const { return dedupe_ || first_ > 0; }
  /// Whether nothing more will pass. On any thread.
  [[nodiscard]] bool is_exhausted() const { return is_exhausted_; }

  /// For a checked game, on any thread.
  void prepare(Entry& entry) const {
    if (dedupe_ && entry.game.status == GameStatus::Ok)
      entry.fingerprint = fingerprint_of(entry.game, *dedupe_);
  }

  /// In order.
  void admit(Entry& entry) {
    CheckedGame& game = entry.game;
    if (game.record.is_first_part) is_unselected_ = game.status == GameStatus::Unselected;
    if (is_unselected_) game.status = GameStatus::Unselected;
    entry.is_past_end = is_exhausted_;
    entry.is_repeat =
        dedupe_ && game.status == GameStatus::Ok && !seen_.insert(entry.fingerprint).second;
    if (!is_unselected_ && !entry.is_repeat && game.record.is_last_part && ++passed_ == first_)
      is_exhausted_ = true;
    if (!entry.is_wanted()) entry.positions = 0;
  }

 private:
  std::optional<Sameness> dedupe_;
  std::uint64_t first_;
  Fingerprints seen_;
  std::uint64_t passed_ = 0;
  bool is_unselected_ = false;  // of the game whose later parts may follow
  std::atomic<bool> is_exhausted_ = false;
};

}  // namespace warpmate
