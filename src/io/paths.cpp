#include "io/paths.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <deque>
#include <filesystem>
#include <set>
#include <stdexcept>

#include "io/checksum.hpp"
#include "io/descriptor.hpp"

namespace warpmate::io {
namespace {

namespace fs = std::filesystem;

std::string last_suffix(const fs::path& path) {
  std::string suffix = path.extension().string();
  std::ranges::transform(suffix, suffix.begin(), [](unsigned char c) { return std::tolower(c); });
  return suffix;
}

bool is_wanted(const std::string& path, std::span<const std::string_view> suffixes) {
  return std::ranges::count(suffixes, content_suffix(path)) > 0 ||
         (compression_of(path) == Compression::Zip && std::ranges::count(suffixes, ".pgn") > 0);
}

std::vector<fs::directory_entry> sorted_entries(const fs::path& folder) {
  std::error_code failure;
  const fs::directory_iterator first(folder, failure);
  if (failure) throw std::system_error(failure, "cannot read " + folder.string());
  std::vector<fs::directory_entry> entries(first, fs::directory_iterator());
  std::ranges::sort(entries);
  return entries;
}

std::vector<std::string> files_below(const std::string& top,
                                     std::span<const std::string_view> suffixes,
                                     FileTest is_also_wanted) {
  std::vector<std::string> files;
  bool has_parquet = false;
  std::set<fs::path> seen;
  // Links wait at the back, so that a folder with several names goes by its own.
  for (std::deque<fs::path> folders{top}; !folders.empty();) {
    const fs::path folder = std::move(folders.front());
    folders.pop_front();
    if (!seen.insert(fs::canonical(folder)).second) continue;
    for (const fs::directory_entry& entry : sorted_entries(folder)) {
      if (entry.path().filename().string().starts_with('.')) continue;
      if (std::error_code is_broken_link; entry.is_directory(is_broken_link)) {
        folders.insert(entry.is_symlink() ? folders.end() : folders.begin(), entry.path());
      } else if (is_wanted(entry.path(), suffixes) ||
                 (is_also_wanted != nullptr && is_also_wanted(entry.path()))) {
        files.push_back(entry.path());
      }
      has_parquet = has_parquet || entry.path().extension() == ".parquet";
    }
  }
  if (files.empty()) {
    throw std::runtime_error(fmt::format(
        "the folder {} has no file ending in: {}{}", top, fmt::join(suffixes, " "),
        has_parquet ? ". It has Parquet, which the Python module reads: see warpmate.annotate"
                    : ""));
  }
  std::ranges::sort(files);
  return files;
}

std::optional<int> descriptor_at(const fs::path& path) {
  const std::string name = path.filename();
  int number = 0;
  const auto [end, failure] = std::from_chars(name.data(), name.data() + name.size(), number);
  if (failure != std::errc{} || end != name.data() + name.size()) return std::nullopt;
  std::error_code is_absent;
  const bool is_ours = path.parent_path() == "/dev/fd" ||
                       fs::equivalent(path.parent_path(), "/proc/self/fd", is_absent);
  return is_ours ? std::optional(number) : std::nullopt;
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
                                       std::span<const std::string_view> suffixes,
                                       FileTest is_also_wanted) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code reported_below;
    if (path != kStandardStream && fs::is_directory(path, reported_below)) {
      std::ranges::move(files_below(path, suffixes, is_also_wanted), std::back_inserter(files));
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

std::string follow_links(const std::string& path) {
  constexpr int kMostLinks = 40;  // as in Linux, which reports the loop when the file is opened
  fs::path end = path;
  for (int links = 0; links < kMostLinks && !descriptor_at(end); ++links) {
    std::error_code is_no_link;
    const fs::path target = fs::read_symlink(end, is_no_link);
    if (is_no_link) break;
    end = end.parent_path() / target;
  }
  return end;
}

std::optional<int> descriptor_named(const std::string& path, int standard) {
  return path == kStandardStream ? standard : descriptor_at(follow_links(path));
}

std::optional<int> descriptor_of_output(const std::string& path) {
  if (const std::optional<int> named = descriptor_named(path, STDOUT_FILENO)) return named;
  const auto file = ordinary_file(path);
  struct stat output{};
  const bool is_redirected = file && fstat(STDOUT_FILENO, &output) == 0 &&
                             file->st_dev == output.st_dev && file->st_ino == output.st_ino;
  return is_redirected ? std::optional(STDOUT_FILENO) : std::nullopt;
}

std::string hidden_beside(const std::string& path, std::string_view suffix) {
  constexpr std::size_t kLongestName = 200;
  std::string name = fs::path(path).filename();
  if (name.size() > kLongestName)
    name = name.substr(0, kLongestName) + std::to_string(checksum(name));
  return fs::path(path).parent_path() / fmt::format(".{}.{}", name, suffix);
}

}  // namespace warpmate::io
