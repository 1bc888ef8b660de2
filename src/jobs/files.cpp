#include "jobs/files.hpp"

#include <algorithm>

#include "io/file_check.hpp"

namespace warpmate {

Inputs check_files(const Inputs& inputs, Content content, const OutputPaths& outputs,
                   MainOutput main) {
  io::PlannedFiles files{inputs.paths, suffixes_of(content), inputs.other_paths};
  files.other_inputs.insert(files.other_inputs.end(), outputs.openings.begin(),
                            outputs.openings.end());
  for (std::size_t stream = 0; stream < kStreams; ++stream)
    files.outputs.push_back({std::string(kStreamOptions[stream]), outputs.paths[stream]});
  io::PlannedOutput& games = files.outputs[MainStream];
  games.may_replace_input = main == MainOutput::Games;
  if (main == MainOutput::SomeGames)
    games.advice = ", and the games that are not selected would be lost; write elsewhere";

  Inputs checked = inputs;
  checked.paths = io::check_files(files);
  if (main != MainOutput::Other) io::require_format(games.option, games.path, ".pgn");
  if (const io::PlannedOutput& rejects = files.outputs[RejectsStream];
      content == Content::Games ||
      std::ranges::count(files.suffixes, io::content_suffix(rejects.path)) == 0)
    io::require_format(rejects.option, rejects.path, ".pgn");
  io::require_format(files.outputs[PageStream].option, outputs.paths[PageStream], ".html");
  return checked;
}

}  // namespace warpmate
