#include "io/split_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "io/encoders.hpp"
#include "io/utf8.hpp"

namespace warpmate::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostPendingBytes = 8 << 20;

std::string in_lower_case(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

bool is_windows_device(const std::string& name) {
  const std::string stem = in_lower_case(name.substr(0, name.find('.')));
  const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                       stem[3] >= '0' && stem[3] <= '9';
  return is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

std::string safe_stem(std::string_view text) {
  constexpr std::size_t kLongest = 120;
  constexpr std::string_view kForbidden = "/\\:*?\"<>|";
  std::string stem = printable(text).substr(0, kLongest);
  stem.resize(utf8_length(stem));
  std::ranges::replace_if(
      stem, [&](char c) { return kForbidden.find(c) != std::string_view::npos; }, '_');
  // It would be hidden, or be taken for an option.
  if (stem.find_first_of(".- ") == 0) stem.front() = '_';
  return is_windows_device(stem) ? '_' + stem : stem;
}

void check(const std::error_code& failure, const fs::path& path) {
  if (failure)
    throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), failure.message()));
}

}  // namespace

SplitFolder::SplitFolder(const std::string& path, std::string suffix,
                         std::span<const std::string> other_outputs)
    : path_(path), partial_(path_ / ".split.partial"), suffix_(std::move(suffix)) {
  std::error_code failure;
  if (fs::exists(path_, failure) && !fs::is_directory(path_, failure))
    throw std::invalid_argument(fmt::format("cannot split into {}: it is not a folder", path));
  was_made_ = fs::create_directories(path_, failure);
  check(failure, path_);
  lock_.emplace(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), "write", path);
  if (flock(lock_->number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw std::runtime_error(fmt::format("cannot write {}: another run is writing it", path));
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') || content_suffix(name) != content_suffix("a" + suffix_)) continue;
    throw std::invalid_argument(fmt::format(
        "cannot split into {}: it already holds {}; name a new or an empty folder", path, name));
  }
  for (const std::string& output : other_outputs) {
    const fs::path other = fs::absolute(follow_links(output), failure);
    if (fs::equivalent(other.parent_path(), path_, failure))
      taken_[in_lower_case(other.filename())] = 1;
  }
  // A run that was killed may have left it.
  fs::remove_all(partial_, failure);
  fs::create_directory(partial_, failure);
  check(failure, path_);
}

SplitFolder::~SplitFolder() {
  std::error_code nothing_is_lost;
  fs::remove_all(partial_, nothing_is_lost);
  if (was_made_) fs::remove(path_, nothing_is_lost);
}

std::string SplitFolder::new_name(std::string_view text, std::uint64_t number) {
  std::string stem = safe_stem(text);
  if (number > 0) stem += fmt::format("{}{:06}", stem.empty() ? "" : "-", number);
  std::string name = stem + suffix_;
  std::uint64_t& uses = taken_[in_lower_case(name)];
  if (++uses == 1) return name;
  const auto numbered = [&] { return fmt::format("{}~{}{}", stem, uses, suffix_); };
  while (!taken_.emplace(in_lower_case(numbered()), 1).second) ++uses;
  return numbered();
}

void SplitFolder::write(const std::string& name, std::string_view bytes) {
  pending_[name] += bytes;
  pending_bytes_ += bytes.size();
  if (pending_bytes_ >= kMostPendingBytes) flush();
}

void SplitFolder::flush() {
  const Compression compression = compression_of("a" + suffix_);
  for (auto& [name, text] : pending_) {
    // Frames of compression may follow each other.
    if (compression != Compression::None) text = compress(text, compression);
    const std::string shown = path_ / name;
    const int creation = files_.insert(name).second ? O_CREAT | O_EXCL : O_APPEND;
    const Descriptor file(open((partial_ / name).c_str(), O_WRONLY | O_CLOEXEC | creation, 0666),
                          "write", shown);
    for (std::string_view rest = text; !rest.empty();) {
      const ssize_t count = ::write(file.number(), rest.data(), rest.size());
      if (count < 0 && errno != EINTR) throw_errno("write", shown);
      rest.remove_prefix(std::max<ssize_t>(count, 0));
    }
  }
  pending_.clear();
  pending_bytes_ = 0;
}

void SplitFolder::commit() {
  flush();
  // One call, since syncing each of many small files takes minutes.
  if (syncfs(lock_->number()) != 0) throw_errno("write", path_);
  for (const std::string& name : files_) {
    std::error_code failure;
    fs::rename(partial_ / name, path_ / name, failure);
    check(failure, path_ / name);
  }
  fsync(lock_->number());
  was_made_ = false;
}

}  // namespace warpmate::io
