#include <algorithm>
#include <stdexcept>
#include <utility>

#include "jobs/curating/best_copies.hpp"
#include "jobs/jobs.hpp"
#include "jobs/pass/files.hpp"
#include "jobs/pass/replaced_input.hpp"
#include "pgn/writer.hpp"
#include "report/pgn/annotated_pgn.hpp"
#include "report/tables/position_lines.hpp"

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

}  // namespace

std::optional<PositionFormat> ConvertJob::position_format() const {
  const std::string suffix = io::content_suffix(outputs.paths[MainStream]);
  if (suffix == ".epd") return PositionFormat::Epd;
  return suffix == ".fen" ? std::optional(PositionFormat::Fen) : std::nullopt;
}

Totals run_job(const ConvertJob& job, int threads, Observer& observer,
               const std::stop_token& stop) {
  const std::optional<PositionFormat> positions = job.position_format();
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
  std::optional<BestCopies> best;
  if (job.keeps_best) best.emplace(inputs, threads, observer, stop);

  const auto finish = [&](Entry& entry) {
    if (!entry.is_valid()) {
      if (!positions) pgn::write_unchanged(entry.output(), entry.game.record);
    } else if (positions) {
      write_positions(entry.output(), entry.game, entry.ordinal, *positions);
    } else {
      if (job.adds_openings) add_opening_tags(entry.game, outputs.opening_names().find(entry.game));
      write_or_refuse(entry.output(), entry.game, job.notation);
    }
  };
  Pass pass{.steps = {{.finish = finish}}};
  if (best) pass.intake.copies = best->choice();
  ReplacedInput replaced(inputs.protected_path,
                         {.strips = inputs.strips, .drops_repeats = inputs.dedupe && !best});
  if (!inputs.protected_path.empty()) replaced.add_to(pass);
  std::uint64_t files = 0;
  if (splitting) {
    const auto write = [&](const Entry& entry) {
      if (entry.is_wanted()) splitting->write(entry);
    };
    pass.steps.push_back({.write = write, .end = [&] { files = splitting->commit(observer); }});
  }
  Totals totals = run_pass(inputs, pass, outputs, threads, observer, stop);
  totals.split_files = files;
  return totals;
}

}  // namespace warpmate
