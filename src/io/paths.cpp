#include "io/paths.hpp"

#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <stdexcept>

#include "io/descriptor.hpp"

namespace warpmate::io {
namespace {

namespace fs = std::filesystem;

std::string last_suffix(const fs::path& path) {
  std::string suffix = path.extension().string();
  std::ranges::transform(suffix, suffix.begin(), [](unsigned char c) { return std::tolower(c); });
  return suffix;
}

std::vector<std::string> files_below(const std::string& folder,
                                     std::span<const std::string_view> suffixes) {
  std::vector<std::string> files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const std::string path = entry->path().string();
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory() && (std::ranges::count(suffixes, content_suffix(path)) > 0 ||
                                          (compression_of(path) == Compression::Zip &&
                                           std::ranges::count(suffixes, ".pgn") > 0))) {
      files.push_back(path);
    }
  }
  if (files.empty()) {
    std::string wanted;
    for (const std::string_view suffix : suffixes) wanted.append(" ").append(suffix);
    throw std::runtime_error("the folder " + folder + " has no file ending in:" + wanted);
  }
  std::ranges::sort(files);
  return files;
}

std::optional<struct stat> ordinary_file(const std::string& path) {
  struct stat status{};
  const int failed =
      path == kStandardStream ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status);
  if (failed != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return status;
}

}  // namespace

Compression compression_of(std::string_view path) {
  const std::string suffix = last_suffix(path);
  constexpr std::array<std::string_view, 5> kSuffixes{".zst", ".gz", ".bz2", ".xz", ".zip"};
  const auto* const found = std::ranges::find(kSuffixes, suffix);
  return found == kSuffixes.end() ? Compression::None
                                  : static_cast<Compression>(found - kSuffixes.begin() + 1);
}

std::string content_suffix(std::string_view path) {
  return last_suffix(compression_of(path) == Compression::None ? path : fs::path(path).stem());
}

std::vector<std::string> expand_inputs(std::span<const std::string> paths,
                                       std::span<const std::string_view> suffixes) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code reported_below;
    if (path != kStandardStream && fs::is_directory(path, reported_below)) {
      std::ranges::move(files_below(path, suffixes), std::back_inserter(files));
    } else {
      files.push_back(path);
    }
  }
  for (const std::string& file : files) {
    if (file != kStandardStream && access(file.c_str(), R_OK) != 0) throw_errno("read", file);
  }
  return files;
}

void allow_many_files() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

std::optional<std::uint64_t> size_of_input(const std::string& path) {
  const auto file = ordinary_file(path);
  if (!file) return std::nullopt;
  return file->st_size;
}

bool can_read_twice(const std::string& path) {
  return path != kStandardStream && size_of_input(path);
}

bool is_standard_output(const std::string& path) {
  const auto file = ordinary_file(path);
  struct stat output{};
  return file && fstat(STDOUT_FILENO, &output) == 0 && file->st_dev == output.st_dev &&
         file->st_ino == output.st_ino;
}

}  // namespace warpmate::io
