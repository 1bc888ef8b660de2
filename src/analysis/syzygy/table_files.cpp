#include "analysis/syzygy/table_files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace warpmate {
namespace {

namespace fs = std::filesystem;

/// A table ends with a checksum after a multiple of 64 bytes.
constexpr std::size_t kTableChecksumBytes = 16;
/// A table pads its blocks with zeros, but no block is nearly as long as this.
constexpr std::size_t kMissingPageBytes = 4096;
/// Reading every table whole would take hours where there are those of six or seven men.
constexpr std::size_t kTableBytesRead = 512 << 10;

/// Whether the file system knows of a part that was never written.
bool has_hole(const fs::path& path, std::size_t size) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const off_t hole = lseek(file, 0, SEEK_HOLE);
  close(file);
  return hole >= 0 && static_cast<std::size_t>(hole) < size;
}

bool is_whole_table(const fs::path& path) {
  const std::string_view magic =
      path.extension() == ".rtbw" ? "\x71\xe8\x23\x5d" : "\xd7\x66\x0c\xa5";
  std::error_code error;
  const std::size_t size = fs::file_size(path, error);
  if (error || size % 64 != kTableChecksumBytes) return false;
  std::ifstream file(path, std::ios::binary);
  std::string start(size <= kTableBytesRead ? size : magic.size(), '\0');
  std::string checksum(kTableChecksumBytes, '\0');
  file.read(start.data(), std::ssize(start));
  file.seekg(-std::ssize(checksum), std::ios::end).read(checksum.data(), std::ssize(checksum));
  return file && start.starts_with(magic) &&
         checksum.find_first_not_of('\0') != std::string::npos &&
         start.find(std::string(kMissingPageBytes, '\0')) == std::string::npos &&
         !has_hole(path, size);
}

}  // namespace

std::vector<std::string> table_files(const std::string& folders) {
  std::vector<std::string> tables;
  std::istringstream list(folders);
  for (std::string folder; std::getline(list, folder, ':');) {
    if (folder.empty()) continue;
    std::error_code error;
    const fs::directory_iterator files(folder, error);
    if (error) {
      throw std::runtime_error(
          fmt::format("cannot read the Syzygy folder {}: {}", folder, error.message()));
    }
    for (const fs::directory_entry& file : files) {
      const fs::path& path = file.path();
      const bool is_table = path.extension() == ".rtbw" || path.extension() == ".rtbz";
      if (is_table && !path.filename().string().starts_with('.')) tables.push_back(path.string());
    }
  }
  std::ranges::sort(tables);
  return tables;
}

std::vector<std::string> checked_table_files(const std::string& folders) {
  std::vector<std::string> tables = table_files(folders);
  for (const std::string& table : tables) {
    if (is_whole_table(table)) continue;
    throw std::runtime_error(
        fmt::format("{} cannot be read, or is not a whole Syzygy table; download it again", table));
  }
  return tables;
}

}  // namespace warpmate
