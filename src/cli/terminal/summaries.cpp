#include "cli/terminal/summaries.hpp"

#include <fmt/core.h>

#include "cli/terminal/figures.hpp"
#include "cli/terminal/log.hpp"

namespace warpmate::cli {

void summarise_notes(const Totals& totals) {
  const auto marked = [&](Judgement judgement) {
    return totals.judgements[static_cast<std::size_t>(judgement)];
  };
  log(LogLevel::Info,
      fmt::format("Annotated {}: {}, {}, {}{}", count_of(totals.valid(), "game"),
                  count_of(marked(Judgement::Inaccuracy), "inaccuracy", "inaccuracies"),
                  count_of(marked(Judgement::Mistake), "mistake"),
                  count_of(marked(Judgement::Blunder), "blunder"),
                  totals.puzzles > 0 ? ", " + count_of(totals.puzzles, "puzzle") : ""));
  summarise_other_games(totals, "Copied unchanged");
}

void summarise_other_games(const Totals& totals, std::string_view fate) {
  if (totals.valid() < totals.games && !fate.empty()) {
    log(LogLevel::Info, fmt::format("{}: {} invalid, {} of other variants", fate,
                                    with_commas(totals.invalid), with_commas(totals.skipped)));
  }
  if (totals.unselected + totals.repeats > 0) {
    log(LogLevel::Info, fmt::format("Left out: {} not selected, {} repeated",
                                    with_commas(totals.unselected), with_commas(totals.repeats)));
  }
  if (totals.unselected_unreadable > 0) {
    log(LogLevel::Warning,
        fmt::format("Not selected because a filter could not read a tag, or found none: {}",
                    count_of(totals.unselected_unreadable, "game")));
  }
  if (totals.unselected_unplayable > 0) {
    log(LogLevel::Warning,
        fmt::format("Not selected because a filter could not replay the moves: {}",
                    count_of(totals.unselected_unplayable, "game")));
  }
}

}  // namespace warpmate::cli
