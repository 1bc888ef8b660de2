#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "game/facts/tags.hpp"
#include "jobs/curating/best_copies.hpp"
#include "jobs/curating/distinct_positions.hpp"
#include "jobs/curating/sorting.hpp"
#include "jobs/curating/tag_changes.hpp"
#include "jobs/jobs.hpp"
#include "jobs/pass/files.hpp"
#include "jobs/pass/replaced_input.hpp"
#include "pgn/writer.hpp"
#include "report/pgn/annotated_pgn.hpp"
#include "report/tables/position_lines.hpp"
#include "select/sort_order.hpp"

namespace warpmate {
namespace {

void require_folder_name(const std::string& path) {
  if (io::descriptor_named(path, STDOUT_FILENO))
    throw std::invalid_argument("--split-games and --split-by need -o FOLDER");
  if (std::ranges::count(suffixes_of(Content::Either), io::content_suffix(path)) > 0) {
    throw std::invalid_argument("-o " + path +
                                ": with --split-games or --split-by, expected a folder's name");
  }
}

struct ConvertEntry final : Entry {
  std::string rank;       // by which it is sorted
  std::string group;      // by which it is split
  std::vector<Key> keys;  // of the positions that it lists
};

/// The main output, where that lists positions.
class PositionList {
 public:
  explicit PositionList(const ConvertJob& job) : job_(job), format_(*job.position_format()) {}

  void finish(ConvertEntry& entry) const {
    if (entry.is_valid())
      entry.keys = write_positions(entry.output(), entry.game, entry.ordinal, format_, job_.plies);
  }

  void write(ConvertEntry& entry) {
    count_ += entry.keys.size();
    if (job_.writes_positions_once) entry.output() = seen_.new_lines(entry.output(), entry.keys);
  }

  [[nodiscard]] std::uint64_t count() const {
    return job_.writes_positions_once ? seen_.count() : count_;
  }

 private:
  const ConvertJob& job_;
  PositionFormat format_;
  DistinctPositions seen_;
  std::uint64_t count_ = 0;
};

/// The main output, where that is games. It is a file, unless there is a `splitting`.
class GameList {
 public:
  GameList(const ConvertJob& job, Outputs& outputs, std::optional<Splitting>& splitting)
      : job_(job),
        outputs_(outputs),
        splitting_(splitting),
        changes_(job.set_tags, job.dropped_tags) {
    if (!job.sort_keys) return;
    order_.emplace(*job.sort_keys);
    sorting_.emplace();
  }

  /// A game is sorted and split by the tags that it has before --set-tag and --drop-tag.
  void finish(ConvertEntry& entry) const {
    CheckedGame& game = entry.game;
    if (entry.is_valid() && job_.adds_openings)
      add_opening_tags(game, outputs_.opening_names().find(game));
    if (order_) entry.rank = order_->rank_of(game);
    if (splitting_) entry.group = tag_or_year(game.written, job_.split->tag);
    if (!entry.is_valid())
      return pgn::write_unchanged(entry.output(), changes_.changed_record(game));
    changes_.apply(game);
    write_or_refuse(entry.output(), game, job_.notation);
  }

  void write(ConvertEntry& entry) {
    if (!entry.is_wanted()) return;
    const GameText game{entry.output(), entry.group, entry.game.record.is_first_part};
    if (sorting_) {
      sorting_->add(std::move(entry.rank), game);
      entry.output().clear();
      has_games_ = true;
    } else if (splitting_) {
      splitting_->write(game);
    }
  }

  void end(Observer& observer, const std::stop_token& stop) {
    if (!has_games_) return;
    for (const std::string& key : order_->idle_keys())
      observer.on_notice(fmt::format("--sort {}: no game has a value for that key", key));
    observer.on_output();
    const auto deliver = [this](const GameText& game) {
      splitting_ ? splitting_->write(game) : outputs_.file(MainStream)->write(game.text);
    };
    sorting_->write_all(deliver, stop);
  }

 private:
  const ConvertJob& job_;
  Outputs& outputs_;
  std::optional<Splitting>& splitting_;
  TagChanges changes_;
  std::optional<SortOrder> order_;
  std::optional<Sorting> sorting_;
  bool has_games_ = false;  // that wait to be sorted
};

template <typename List>
Step step_of(List& list) {
  return {.finish = [&list](Entry& entry) { list.finish(static_cast<ConvertEntry&>(entry)); },
          .write = [&list](Entry& entry) { list.write(static_cast<ConvertEntry&>(entry)); }};
}

}  // namespace

std::optional<PositionFormat> ConvertJob::position_format() const {
  const std::string suffix = io::content_suffix(outputs.paths[MainStream]);
  if (suffix == ".epd") return PositionFormat::Epd;
  return suffix == ".fen" ? std::optional(PositionFormat::Fen) : std::nullopt;
}

Totals run_job(const ConvertJob& job, int threads, Observer& observer,
               const std::stop_token& stop) {
  std::optional<PositionList> positions;
  if (job.position_format()) positions.emplace(job);
  OutputPaths paths = job.outputs;
  const std::string folder = job.split ? std::exchange(paths.paths[MainStream], "") : "";
  if (job.split) require_folder_name(folder);
  Inputs inputs = check_files(job.inputs, Content::Games, paths,
                              positions ? MainOutput::Other : MainOutput::Games);
  // The best copy is chosen by all its notes, and its variations are among them.
  if (job.keeps_best && inputs.dedupe && !inputs.strips) inputs.dedupe->compares_variations = false;
  std::optional<Splitting> splitting;
  if (job.split) splitting.emplace(*job.split, folder, paths.paths);
  Outputs outputs(paths);
  GameList games(job, outputs, splitting);
  std::optional<BestCopies> best;
  if (job.keeps_best) best.emplace(inputs, threads, observer, stop);

  Pass pass{.intake = {.make_entry = std::make_unique<ConvertEntry>},
            .steps = {positions ? step_of(*positions) : step_of(games),
                      {.end = [&] { games.end(observer, stop); }}}};
  if (best) pass.intake.copies = best->choice();
  ReplacedInput replaced(inputs.protected_path,
                         {.strips = inputs.strips, .drops_repeats = inputs.dedupe && !best});
  if (!inputs.protected_path.empty()) replaced.add_to(pass);
  std::uint64_t files = 0;
  if (splitting) pass.steps.push_back({.end = [&] { files = splitting->commit(observer); }});
  Totals totals = run_pass(inputs, pass, outputs, threads, observer, stop);
  totals.split_files = files;
  if (positions) totals.positions = positions->count();
  return totals;
}

}  // namespace warpmate
