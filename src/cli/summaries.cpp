#include "summaries.hpp"

#include "figures.hpp"
#include "log.hpp"

namespace warpmate::cli {

void summarise_notes(const Totals& totals) {
  const auto marked = [&](Judgement judgement) {
    return totals.judgements[static_cast<std::size_t>(judgement)];
  };
  std::string line = std::string("Annotated ") + count_of(totals.valid(), "game") + ": " +
                     count_of(marked(Judgement::Inaccuracy), "inaccuracy", "inaccuracies") + ", " +
                     count_of(marked(Judgement::Mistake), "mistake") + ", " +
                     count_of(marked(Judgement::Blunder), "blunder");
  if (totals.puzzles > 0) line.append(", ").append(count_of(totals.puzzles, "puzzle"));
  log(LogLevel::Info, line);
  summarise_other_games(totals, "Copied unchanged");
}

void summarise_other_games(const Totals& totals, std::string_view fate) {
  if (totals.valid() < totals.games && !fate.empty()) {
    log(LogLevel::Info, std::string(fate) + ": " + with_commas(totals.invalid) + " invalid, " +
                            with_commas(totals.skipped) + " of other variants");
  }
  if (totals.unselected + totals.repeats > 0) {
    log(LogLevel::Info, std::string("Left out: ") + with_commas(totals.unselected) +
                            " not selected, " + with_commas(totals.repeats) + " repeated");
  }
}

}  // namespace warpmate::cli
