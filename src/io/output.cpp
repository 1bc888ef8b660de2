#include "io/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cstdio>
#include <stdexcept>
#include <tuple>

#include "io/checksum.hpp"
#include "io/encoders.hpp"
#include "io/utf8.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBufferBytes = 64 << 10;
constexpr std::size_t kFrameBytes = 2 << 20;
constexpr std::size_t kFramesAtOnce = 4;

}  // namespace

Output::Output(const std::string& path)
    : name_(path),
      compression_(compression_of(path)),
      block_bytes_(compression_ == Compression::None ? kBufferBytes : kFrameBytes) {
  if (compression_ > Compression::Gzip) {
    throw std::invalid_argument(
        fmt::format("cannot write {}: output is compressed as .zst or .gz only", path));
  }
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  const bool is_absent = !exists && errno == ENOENT && !path.empty();
  if (const std::optional<int> descriptor = descriptor_of_output(path)) {
    // Its offset and its way of appending are the shell's.
    if (descriptor == STDOUT_FILENO) name_ = "standard output";
    file_.emplace(fcntl(*descriptor, F_DUPFD_CLOEXEC, 0), "write", name_);
  } else if (exists && !S_ISREG(old.st_mode)) {
    file_.emplace(open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY), "write", name_);
  } else {
    check(is_absent || access(path.c_str(), W_OK) == 0);
    open_partial(path, exists);
    if (exists) take_after(old);
  }
  // A person at a terminal should see each result as it comes.
  is_terminal_ = compression_ == Compression::None && isatty(file_->number()) != 0;
  if (is_terminal_) block_bytes_ = 1;
}

void Output::take_after(const struct stat& old) {
  // Only root may give a file away, but a member of its group may keep that.
  if (fchown(file_->number(), old.st_uid, old.st_gid) != 0)
    std::ignore = fchown(file_->number(), static_cast<uid_t>(-1), old.st_gid);
  mode_ = old.st_mode & ALLPERMS;
  // A run that resumes must be able to open it.
  fchmod(file_->number(), (*mode_ & ACCESSPERMS) | S_IRUSR | S_IWUSR);
}

void Output::open_partial(const std::string& path, bool exists) {
  // A symbolic link stays one, and the file behind it is replaced or made.
  target_ = exists ? fs::canonical(path) : fs::path(follow_links(path));
  const std::string partial = hidden_path("partial");
  file_.emplace(open(partial.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666), "write",
                name_);
  // Some network file systems have no locks. The holder of one may have renamed the file since.
  const bool is_held = flock(file_->number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  struct stat opened{};
  struct stat named{};
  if (is_held || fstat(file_->number(), &opened) != 0 || stat(partial.c_str(), &named) != 0 ||
      opened.st_ino != named.st_ino) {
    throw std::runtime_error(
        fmt::format("cannot write {}: another run, or another option, is writing it", name_));
  }
  partial_ = partial;
  is_kept_ = opened.st_size > 0;
}

Output::~Output() {
  if (is_file() && !is_kept_) unlink(partial_.c_str());
}

std::string Output::hidden_path(std::string_view suffix) const {
  return hidden_beside(target_, suffix);
}

void Output::check(bool succeeded) const {
  if (!succeeded) throw_errno("write", name_);
}

void Output::write(std::string_view bytes) {
  is_terminal_ ? pending_ += printable_lines(bytes) : pending_ += bytes;
  while (pending_.size() >= block_bytes_)
    pass_on(compression_ == Compression::None ? pending_.size() : block_bytes_);
}

void Output::pass_on(std::size_t size) {
  if (compression_ == Compression::None) {
    write_to_file(std::string_view(pending_).substr(0, size));
  } else {
    frames_.push_back(
        std::async(std::launch::async, compress, pending_.substr(0, size), compression_));
    write_frames(kFramesAtOnce);
  }
  pending_.erase(0, size);
}

void Output::write_frames(std::size_t most_left) {
  for (; frames_.size() > most_left; frames_.pop_front()) write_to_file(frames_.front().get());
}

void Output::write_to_file(std::string_view bytes) {
  if (is_file() && !is_rewound_) {
    check(ftruncate(file_->number(), 0) == 0);
    is_rewound_ = true;
    is_kept_ = false;
  }
  if (checksum_) checksum_ = checksum(bytes, *checksum_);
  while (!bytes.empty()) {
    const ssize_t count = ::write(file_->number(), bytes.data(), bytes.size());
    check(count >= 0 || errno == EINTR);
    if (count <= 0) continue;
    bytes.remove_prefix(count);
    size_ += count;
  }
}

void Output::finish() {
  // Even nothing needs one frame.
  if (!pending_.empty() || (size_ == 0 && frames_.empty())) pass_on(pending_.size());
  write_frames(0);
  if (is_file()) check(fsync(file_->number()) == 0);
}

void Output::commit() {
  finish();
  if (!is_file()) return;
  if (mode_) fchmod(file_->number(), *mode_);
  check(std::rename(partial_.c_str(), target_.c_str()) == 0);
  partial_.clear();
  // The name lasts through a power cut only once its folder is on the disk.
  const int folder = open((target_.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
  if (folder >= 0) fsync(Descriptor(folder, "write", name_).number());
}

std::uint32_t Output::checksum_between(std::uint64_t from, std::uint64_t to,
                                       const std::stop_token& stop) const {
  std::string block(kBufferBytes, '\0');
  std::uint32_t sum = 0;
  while (from < to) {
    throw_if_stopped(stop);
    const ssize_t count =
        pread(file_->number(), block.data(), std::min<std::uint64_t>(block.size(), to - from),
              static_cast<off_t>(from));
    check(count > 0);
    sum = checksum(std::string_view(block).substr(0, count), sum);
    from += count;
  }
  return sum;
}

OutputState Output::save() {
  if (compression_ == Compression::None) pass_on(pending_.size());
  write_frames(0);
  check(fdatasync(file_->number()) == 0);
  return {size_, 0, checksum_.value(), pending_};
}

bool Output::holds(const OutputState& state, const std::stop_token& stop) const {
  return fs::file_size(partial_) >= state.size &&
         checksum_between(state.checked_from, state.size, stop) == state.checksum;
}

bool Output::rewind(const OutputState& state, const std::stop_token& stop) {
  const auto size = static_cast<off_t>(state.size);
  if (!holds(state, stop)) return false;
  checksum_ = state.checked_from == 0 ? state.checksum : checksum_between(0, state.size, stop);
  check(ftruncate(file_->number(), size) == 0 && lseek(file_->number(), size, SEEK_SET) == size);
  size_ = state.size;
  pending_ = state.pending;
  is_rewound_ = true;
  is_kept_ = state.size > 0;
  return true;
}

std::string Output::set_aside() {
  finish();
  fs::path copy = target_;
  for (int number = 1; number == 1 || fs::exists(copy); ++number) {
    copy.replace_filename(fmt::format("unfinished-{}-{}", number, target_.filename().string()));
  }
  fs::copy_file(partial_, copy);
  return copy;
}

}  // namespace warpmate::io
