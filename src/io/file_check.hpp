// The one check of a command's outputs against its inputs, made before any file is opened.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/paths.hpp"

namespace warpmate::io {

struct NamedOutput {
  std::string option;  // that names it
  std::string path;    // empty for none
  /// Only an output that holds an input's games may take its place.
  bool may_replace_input = false;
};

struct JobFiles {
  std::vector<std::string> inputs;             // files, folders, or - for standard input
  std::span<const std::string_view> suffixes;  // of the files that a folder stands for
  /// What else is read, such as a network. Empty names and absent files do not count.
  std::vector<std::string> other_inputs{};
  std::vector<NamedOutput> outputs{};
  FileTest is_also_input = nullptr;  // for the other files of a folder
};

struct CheckedFiles {
  std::vector<std::string> inputs;  // with each folder's files in its place
  std::string replaced;             // the one whose place an output takes, if any
};

/// Throws if an input cannot be read, if two outputs are one file, or if an output would destroy or
/// feed an input. Files are compared by identity, so links and the shell's redirections are seen
/// through.
CheckedFiles check_files(const JobFiles& files);

/// Throws if the suffix of `path` promises a format other than the one that will be written, which
/// is named by its own suffix, such as ".pgn". A suffix that names no format will do for any.
void require_format(const std::string& option, const std::string& path, std::string_view suffix);

/// Opens /dev/null in the place of each standard stream that is closed, so that no file is given
/// its descriptor. Reading or writing it still fails, except for standard error.
void reserve_standard_streams();

}  // namespace warpmate::io
