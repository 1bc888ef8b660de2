#include "io/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <stdexcept>
#include <utility>

namespace warpmate::io {

Archive::Archive(std::unique_ptr<Source> source, Compression compression, std::string name)
    : source_(std::move(source)),
      name_(std::move(name)),
      buffer_(64 << 10),
      archive_(archive_read_new(), archive_read_free) {
  if (!archive_) throw std::bad_alloc();
  if (compression == Compression::Zip) {
    archive_read_support_format_zip_streamable(archive_.get());
  } else {
    archive_read_support_filter_bzip2(archive_.get());
    archive_read_support_filter_xz(archive_.get());
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
  }
  const auto supply = [](archive* /*unused*/, void* context, const void** bytes) -> la_ssize_t {
    Archive& self = *static_cast<Archive*>(context);
    try {
      *bytes = self.buffer_.data();
      const std::size_t count = self.source_->read(self.buffer_);
      self.has_ended_ = count == 0;
      return static_cast<la_ssize_t>(count);
    } catch (...) {
      self.failure_ = std::current_exception();
      return -1;
    }
  };
  if (archive_read_open(archive_.get(), this, nullptr, supply, nullptr) != ARCHIVE_OK) fail();
  // Too short for its signature, a file would pass as plain text.
  if (compression != Compression::Zip && archive_filter_count(archive_.get()) < 2) fail();
}

void Archive::fail() const {
  if (failure_) std::rethrow_exception(failure_);
  const char* const cause = archive_error_string(archive_.get());
  std::string message =
      "cannot read " + name_ +
      (has_ended_ ? ": the file is truncated or damaged" : ": it cannot be unpacked");
  if (cause != nullptr) message.append(": ").append(cause);
  throw std::runtime_error(message.erase(message.find_last_not_of('\n') + 1));
}

std::optional<std::string> Archive::next_member() {
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(archive_.get(), &entry);
  if (status == ARCHIVE_EOF) return std::nullopt;
  // A warning is about the characters of the name.
  if (status < ARCHIVE_WARN) fail();
  const char* const path = archive_entry_pathname(entry);
  return path != nullptr ? path : "?.pgn";
}

std::size_t Archive::read(std::span<char> room) {
  const la_ssize_t count = archive_read_data(archive_.get(), room.data(), room.size());
  if (count < 0) fail();
  return count;
}

}  // namespace warpmate::io
