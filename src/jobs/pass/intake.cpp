#include "jobs/pass/intake.hpp"

#include <utility>

#include "jobs/pass/counting.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate {

Intake::Intake(const Inputs& inputs, const IntakeRules& rules, Observer& observer)
    : inputs_(inputs),
      rules_(rules),
      reader_(
          inputs, rules.content, [&observer](const std::string& text) { observer.on_notice(text); },
          rules.make_entry),
      reading_(inputs.reading),
      filter_(inputs, rules.copies) {
  const Aliases* const aliases = inputs.aliases.get();
  if (inputs.criteria) reading_.selection = &selection_.emplace(*inputs.criteria, aliases);
  if (aliases != nullptr) reading_.amend = std::bind_front(&Aliases::rename, aliases);
}

void Intake::begin(std::uint64_t records_done) {
  done_ = records_done;
  if ((selection_ || rules_.shard || done_ > 0) && !rules_.takes_every_game)
    is_unwanted_ = std::bind_front(&Intake::passes_over, this);
}

std::unique_ptr<Entry> Intake::next(const std::stop_token& stop) {
  try {
    while (!has_read_enough() && !rules_.is_cut_short()) {
      std::unique_ptr<Entry> entry = reader_.next(stop, is_unwanted_);
      if (!entry) break;
      if (!takes(*entry)) continue;
      entry->passed_over = std::exchange(passed_over_, {});
      return entry;
    }
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception&) {
    failure_ = std::current_exception();
    // With --first, whether that matters is known only once the games before it are counted.
    if (inputs_.first == 0) throw;
  }
  return nullptr;
}

bool Intake::replay(Entry& entry) const {
  if (entry.game.record.is_first_part) check(entry.game, reading_);
  if (entry.game.status != GameStatus::Ok) return false;
  filter_.prepare(entry);
  return true;
}

void Intake::end(Totals& totals) const {
  totals.warnings += reader_.warnings();
  if (failure_ && !has_read_enough()) std::rethrow_exception(failure_);
  if (!filter_.is_exhausted()) add_to_totals(totals, passed_over_);
}

bool Intake::has_read_enough() const { return filter_.is_exhausted() && !rules_.takes_every_game; }

bool Intake::is_in_shard(std::uint64_t ordinal) const {
  return !rules_.shard || (ordinal - 1) % rules_.shard->count == rules_.shard->index;
}

/// A game that can be ruled out before it is parsed needs no entry.
bool Intake::passes_over(const pgn::PlainGame& game, std::uint64_t ordinal, std::uint64_t records) {
  // Progress, checkpoints and the end of reading go by entries, so there must be some.
  constexpr std::uint64_t kMostInARow = 1021;  // a prime, so that they fall to every shard
  if (++asked_ % kMostInARow == 0 || records == done_) return false;
  if (!is_in_shard(ordinal) || (records < done_ && !filter_.has_memory())) return true;
  const Fit fit = selection_ ? selection_->fit_of_text(game) : Fit::Passes;
  if (fit != Fit::Passes && records > done_) ++passed_over_[static_cast<std::size_t>(fit)];
  return fit != Fit::Passes;
}

bool Intake::takes(Entry& entry) {
  if (!is_in_shard(entry.ordinal)) return false;
  entry.was_written = entry.mark.records <= done_;
  if (entry.was_written) share_done_ = entry.share_read.value_or(0);
  if (entry.share_read && share_done_ < 1)
    entry.share_read = (*entry.share_read - share_done_) / (1 - share_done_);
  return entry.mark.records >= done_ || filter_.has_memory() || !entry.game.record.is_last_part;
}

}  // namespace warpmate
