#include "io/temporary_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace warpmate::io {
namespace {

std::string temporary_folder() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing in the program changes the environment.
  const char* const named = std::getenv("TMPDIR");
  return named != nullptr && *named != '\0' ? named : "/tmp";
}

int open_temporary_file() {
  std::string path = temporary_folder() + "/warpmate-XXXXXX";
  const int file = mkostemp(path.data(), O_CLOEXEC);
  if (file >= 0) unlink(path.c_str());
  return file;
}

}  // namespace

TemporaryFile::TemporaryFile(std::string_view option)
    : name_(fmt::format("a temporary file for {} in {} (see TMPDIR)", option, temporary_folder())),
      file_(open_temporary_file(), "write", name_) {}

void TemporaryFile::append(std::string_view bytes) {
  constexpr std::size_t kMostPending = 64 << 10;
  pending_ += bytes;
  if (pending_.size() < kMostPending) return;
  for (std::string_view rest = pending_; !rest.empty();) {
    const ssize_t count = ::write(file_.number(), rest.data(), rest.size());
    if (count < 0) throw_errno("write", name_);
    rest.remove_prefix(count);
  }
  written_ += pending_.size();
  pending_.clear();
}

std::string TemporaryFile::read(std::uint64_t offset, std::size_t size) const {
  if (offset >= written_) return pending_.substr(offset - written_, size);
  std::string bytes(std::min<std::uint64_t>(size, written_ - offset), '\0');
  if (pread(file_.number(), bytes.data(), bytes.size(), static_cast<off_t>(offset)) !=
      std::ssize(bytes))
    throw_errno("read", name_);
  bytes.append(pending_, 0, size - bytes.size());
  return bytes;
}

}  // namespace warpmate::io
