#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "game/facts/dates.hpp"
#include "game/facts/evals.hpp"
#include "game/facts/tags.hpp"
#include "jobs/jobs.hpp"
#include "jobs/pass/eval_notices.hpp"
#include "jobs/pass/files.hpp"
#include "openings/polyglot.hpp"
#include "openings/tree.hpp"
#include "report/tables/opening_table.hpp"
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
  const std::vector<std::size_t> unjudged = unjudged_moves(game, /*uses_its_evals=*/true);
  for (const AssessedMove& move :
       assess({game.start, std::span(game.moves).first(plies), evals, {}, unjudged}).moves)
    losses.push_back(move.cost ? std::optional(move.cost->win_percent) : std::nullopt);
  return losses;
}

/// Those within so many plies of the game's start. A null move ends a line.
std::vector<VariationMove> variations_of(const CheckedGame& game, std::size_t plies) {
  using Kind = pgn::Token::Kind;
  struct Point {
    Position position;
    std::size_t plies_left;
  };
  struct Branch {
    Point before_last_move, now;
  };
  std::vector<VariationMove> moves;
  if (std::ranges::count(game.written.tokens, Kind::Open, &pgn::Token::kind) == 0) return moves;
  std::vector<Branch> branches{{{game.start, plies}, {game.start, plies}}};
  for (const pgn::Token& token : game.written.tokens) {
    const auto [before, now] = branches.back();
    if (token.kind == Kind::Open) branches.push_back({before, before});
    if (token.kind == Kind::Close) branches.pop_back();
    if (token.kind != Kind::Move) continue;
    const Move move = Move::from_bits(token.move);
    const bool counts = now.plies_left > 0 && !move.is_null();
    if (counts && branches.size() > 1) moves.push_back({now.position, move});
    branches.back() = {
        now, counts ? Point{now.position.after(move), now.plies_left - 1} : Point{now.position, 0}};
  }
  return moves;
}

}  // namespace

Totals run_job(const OpeningTreeJob& job, int threads, Observer& observer,
               const std::stop_token& stop) {
  const Inputs inputs = check_files(job.inputs, Content::Games, job.outputs, MainOutput::Other);
  const std::optional<RowFormat> format = format_of(job.outputs.paths[MainStream]);
  Outputs outputs(job.outputs);
  OpeningTree tree((job.mebibytes << 20) / OpeningTree::kBytesAMove);
  std::mutex mutex;
  std::atomic<bool> has_left_out_variations = false;
  const auto finish = [&](Entry& entry) {
    if (!entry.is_valid()) return;
    const CheckedGame& game = entry.game;
    const std::size_t plies = std::min(job.plies, game.moves.size());
    const auto losses = format ? losses_of(game, plies) : std::vector<std::optional<double>>();
    const std::optional<Date> date = date_of(game.written);
    std::vector<VariationMove> variations;
    if (!has_left_out_variations) variations = variations_of(game, job.plies);
    if (!job.counts_variations && !variations.empty()) {
      has_left_out_variations = true;
      variations.clear();
    }
    const TreeGame played{
        .start = game.start,
        .moves = std::span(game.moves).first(plies),
        .result = game.written.result(),
        .ratings = {rating_of(game.written, Color::White), rating_of(game.written, Color::Black)},
        .year = date ? std::optional(date->first / 10'000) : std::nullopt,
        .losses = losses,
        .variations = variations};
    const std::scoped_lock lock(mutex);
    tree.add(played);
  };
  std::uint64_t written = 0;
  const auto end = [&] {
    if (has_left_out_variations)
      observer.on_notice(
          "The games' variations were left out; --variations counts their moves too");
    tree.close();
    observer.on_output();
    io::Output& file = *outputs.file(MainStream);
    written = format ? write_opening_table(tree, job.min_games, *format, file, stop)
                     : write_polyglot(tree, job.min_games, file, stop);
  };
  try {
    Pass pass{.steps = {{.finish = finish, .end = end}}};
    if (format) pass.steps.push_back(eval_notices(observer));
    Totals totals = run_pass(inputs, pass, outputs, threads, observer, stop);
    totals.tree_moves = written;
    return totals;
  } catch (const TreeFull&) {
    throw std::runtime_error(
        fmt::format("the opening tree is past the limit of {} MiB; lower --plies, select fewer "
                    "games or raise --max-memory",
                    job.mebibytes));
  }
}

}  // namespace warpmate
