#include "jobs/pass/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "io/file_check.hpp"
#include "pgn/foreign.hpp"

namespace warpmate {
namespace {

/// For a job whose PGN takes the place of one of its inputs.
void check_in_place(const Inputs& inputs, const OutputPaths& outputs) {
  const std::string& output = outputs.paths[MainStream];
  if (inputs.paths.size() > 1 && !inputs.dedupe && !outputs.overwrites) {
    throw std::invalid_argument(fmt::format(
        "the output {} is also one of several inputs, so each run would add the others' games to "
        "it again. Write elsewhere, drop repeats with --dedupe, or allow it with --overwrite",
        output));
  }
  const std::string& rejects = outputs.paths[RejectsStream];
  std::error_code is_no_file;
  if (io::descriptor_of_output(rejects) || !std::filesystem::is_regular_file(rejects, is_no_file) ||
      std::filesystem::is_empty(rejects))
    return;
  throw std::invalid_argument(fmt::format(
      "--rejects {} may hold the only copy of games that an earlier run took out of {}. Name "
      "another file, or delete that one first",
      rejects, output));
}

}  // namespace

Inputs check_files(const Inputs& inputs, Content content, const OutputPaths& outputs,
                   MainOutput main) {
  io::JobFiles files{inputs.paths, suffixes_of(content), inputs.other_paths};
  if (content != Content::Positions) files.is_also_input = pgn::is_site_export;
  if (inputs.feed) files.inputs.clear();
  files.other_inputs.insert(files.other_inputs.end(), outputs.openings.begin(),
                            outputs.openings.end());
  for (std::size_t stream = 0; stream < kStreams; ++stream)
    files.outputs.push_back({std::string(kStreamOptions[stream]), outputs.paths[stream]});
  io::NamedOutput& games = files.outputs[MainStream];
  games.may_replace_input = main == MainOutput::Games;

  Inputs checked = inputs;
  io::CheckedFiles found = io::check_files(files);
  if (!inputs.feed) checked.paths = std::move(found.inputs);
  if (!found.replaced.empty()) check_in_place(checked, outputs);
  if (!outputs.overwrites) checked.protected_path = std::move(found.replaced);
  if (main != MainOutput::Other) io::require_format(games.option, games.path, ".pgn");
  if (const io::NamedOutput& rejects = files.outputs[RejectsStream];
      content == Content::Games ||
      std::ranges::count(files.suffixes, io::content_suffix(rejects.path)) == 0)
    io::require_format(rejects.option, rejects.path, ".pgn");
  io::require_format(files.outputs[PageStream].option, outputs.paths[PageStream], ".html");
  return checked;
}

}  // namespace warpmate
