// What the names of files say.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace warpmate::io {

/// The path of standard input and standard output.
inline constexpr std::string_view kStandardStream = "-";

/// As messages and tables name it.
inline std::string_view name_of_input(std::string_view path) {
  return path == kStandardStream ? "<stdin>" : path;
}

enum class Compression : std::uint8_t { None, Zstd, Gzip, Bzip2, Xz, Zip };

/// What tells zlib to use a 32 KiB window and the gzip wrapper.
inline constexpr int kGzipWindowBits = 15 + 16;

Compression compression_of(std::string_view path);

/// In lower case and before any suffix of compression: ".pgn" for "A.PGN.gz".
std::string content_suffix(std::string_view path);

using FileTest = bool (*)(const std::string& path);

/// Replaces each folder by the zip files below it, and those that have one of `suffixes` or pass
/// the test, in order of their paths and leaving out hidden ones. Links are followed, to each
/// subfolder once. Throws for an unreadable file or a folder that has none.
std::vector<std::string> expand_inputs(std::span<const std::string> paths,
                                       std::span<const std::string_view> suffixes,
                                       FileTest is_also_wanted = nullptr);

/// Raises the limit on open files as far as this process may.
void allow_many_files();

/// Nothing for a pipe or a terminal.
std::optional<std::uint64_t> size_of_input(const std::string& path);

/// False for standard input, a pipe or a terminal.
bool can_read_twice(const std::string& path);

/// Where the chain of symbolic links from `path` ends, whether or not a file is there. It ends
/// early at a descriptor of this process.
std::string follow_links(const std::string& path);

/// The descriptor of this process that `path` stands for, such as 3 for /dev/fd/3, or `standard`
/// for "-".
std::optional<int> descriptor_named(const std::string& path, int standard);

/// The descriptor that an output is written through: a named one, or standard output where that
/// already goes to the file.
std::optional<int> descriptor_of_output(const std::string& path);

/// `.NAME.SUFFIX`, in the folder of `path`.
std::string hidden_beside(const std::string& path, std::string_view suffix);

}  // namespace warpmate::io
