#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "game/dates.hpp"
#include "game/evals.hpp"
#include "game/opening_tree.hpp"
#include "game/tags.hpp"
#include "jobs/files.hpp"
#include "jobs/jobs.hpp"
#include "report/opening_table.hpp"
#include "report/polyglot.hpp"
#include "warpmate/analysis/assessment.hpp"

namespace warpmate {
namespace {

/// Nothing for a Polyglot book.
std::optional<RowFormat> format_of(const std::string& path) {
  const std::string suffix = io::content_suffix(path);
  if (suffix == ".bin") return std::nullopt;
  if (!suffix.empty() && suffix != ".csv" && suffix != ".jsonl" && suffix != ".ndjson") {
    throw std::invalid_argument(fmt::format(
        "-o {}: expected a name that ends in .csv or .jsonl, or in .bin for a Polyglot book",
        path));
  }
  return row_format_of(path);
}

/// As the table of moves has them.
std::vector<std::optional<double>> losses_of(const CheckedGame& game, std::size_t plies) {
  std::vector<std::optional<double>> losses;
  if (game.written.tokens.size() == game.moves.size()) return losses;
  const Evals evals = read_evals(game);
  if (std::ranges::none_of(evals, [](const auto& eval) { return eval.has_value(); })) return losses;
  for (const AssessedMove& move :
       assess({game.start, std::span(game.moves).first(plies), evals}).moves)
    losses.push_back(move.cost ? std::optional(move.cost->win_percent) : std::nullopt);
  return losses;
}

}  // namespace

Totals run_job(const BookJob& job, int threads, Observer& observer, const std::stop_token& stop) {
  const Inputs inputs = check_files(job.inputs, Content::Games, job.outputs, MainOutput::Other);
  const std::optional<RowFormat> format = format_of(job.outputs.paths[MainStream]);
  Outputs outputs(job.outputs);
  OpeningTree tree((job.mebibytes << 20) / OpeningTree::kBytesAMove);
  std::mutex mutex;
  const auto finish = [&](Entry& entry) {
    if (!entry.is_valid()) return;
    const CheckedGame& game = entry.game;
    const std::size_t plies = std::min(job.plies, game.moves.size());
    const auto losses = format ? losses_of(game, plies) : std::vector<std::optional<double>>();
    const std::optional<Date> date = date_of(game.written);
    const TreeGame played{
        .start = game.start,
        .moves = std::span(game.moves).first(plies),
        .result = game.written.result(),
        .ratings = {rating_of(game.written, Color::White), rating_of(game.written, Color::Black)},
        .year = date ? std::optional(date->first / 10'000) : std::nullopt,
        .losses = losses};
    const std::scoped_lock lock(mutex);
    tree.add(played);
  };
  std::uint64_t written = 0;
  const auto end = [&] {
    tree.close();
    observer.on_output();
    io::Output& file = *outputs.file(MainStream);
    written = format ? write_opening_table(tree, job.min_games, *format, file, stop)
                     : write_polyglot(tree, job.min_games, file, stop);
  };
  try {
    Totals totals =
        run_plan(inputs, {.finish = finish, .end = end}, outputs, threads, observer, stop);
    totals.book_moves = written;
    return totals;
  } catch (const TreeFull&) {
    throw std::runtime_error(
        fmt::format("the opening tree is past the limit of {} MiB; lower --plies, select fewer "
                    "games or raise --max-memory",
                    job.mebibytes));
  }
}

}  // namespace warpmate
