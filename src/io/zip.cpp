#include "io/zip.hpp"

#include <archive.h>
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "io/checksum.hpp"

namespace warpmate::io {
namespace {

constexpr std::size_t kSignatureBytes = 4;
constexpr std::string_view kLocalHeader = "PK\3\4";
constexpr std::string_view kDirectoryEntry = "PK\1\2";
constexpr std::string_view kZip64End = "PK\6\6";
constexpr std::string_view kZip64Locator = "PK\6\7";
constexpr std::string_view kEnd = "PK\5\6";

/// A little-endian number.
std::uint32_t field(std::string_view record, std::size_t at, std::size_t size) {
  std::uint32_t value = 0;
  while (size-- > 0) value = value << 8 | static_cast<unsigned char>(record.at(at + size));
  return value;
}

}  // namespace

ZipReader::ZipReader(std::unique_ptr<Source> source, std::string name)
    : source_(std::move(source)),
      name_(std::move(name)),
      block_(64 << 10),
      archive_(archive_read_new(), archive_read_free) {
  if (!archive_) throw std::bad_alloc();
  archive_read_support_format_zip_streamable(archive_.get());
  const auto supply = [](archive* /*unused*/, void* context, const void** bytes) -> la_ssize_t {
    ZipReader& self = *static_cast<ZipReader*>(context);
    try {
      if (!self.seeks_header_) self.drop_consumed();
      *bytes = self.block_.data();
      return static_cast<la_ssize_t>(self.read_block());
    } catch (...) {
      self.failure_ = std::current_exception();
      return -1;
    }
  };
  if (archive_read_open(archive_.get(), this, nullptr, supply, nullptr) != ARCHIVE_OK) fail();
}

std::size_t ZipReader::read_block() {
  constexpr std::size_t kLongestGap = 16 << 20;
  if (unconsumed_.size() > kLongestGap) fail_as_damaged("the header of a member is missing");
  const std::size_t count = has_ended_ ? 0 : source_->read(block_);
  unconsumed_.append(block_.data(), count);
  has_ended_ = count == 0;
  return count;
}

void ZipReader::drop_consumed() {
  const auto consumed = static_cast<std::uint64_t>(archive_filter_bytes(archive_.get(), -1));
  unconsumed_.erase(0, consumed - std::exchange(unconsumed_offset_, consumed));
}

void ZipReader::fail() const {
  if (failure_) std::rethrow_exception(failure_);
  const char* const text = archive_error_string(archive_.get());
  std::string_view cause = text != nullptr ? text : "unknown fault";
  cause = cause.substr(0, cause.find_last_not_of('\n') + 1);
  if (!cause.starts_with("Unsupported") && !cause.starts_with("Passphrase")) fail_as_damaged(cause);
  throw std::runtime_error(
      fmt::format("cannot read {}: {}; unpack it with another program", name_, cause));
}

void ZipReader::fail_as_damaged(std::string_view cause) const {
  throw std::runtime_error(
      fmt::format("cannot read {}: the file is truncated or damaged: {}", name_, cause));
}

std::optional<std::string> ZipReader::next_member() {
  if (!members_.empty() && archive_read_data_skip(archive_.get()) < ARCHIVE_WARN) fail();
  drop_consumed();
  seeks_header_ = true;
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(archive_.get(), &entry);
  seeks_header_ = false;
  if (status == ARCHIVE_EOF) {
    check_directory();
    return std::nullopt;
  }
  // A warning is about the characters of the path, which libarchive converts by the locale.
  if (status < ARCHIVE_WARN) fail();
  const std::string_view header =
      std::string_view(unconsumed_).substr(unconsumed_.find(kLocalHeader));
  member_ = members_.emplace(header.substr(30, field(header, 26, 2)), std::nullopt);
  return member_->first;
}

std::size_t ZipReader::read(std::span<char> room) {
  const la_ssize_t count = archive_read_data(archive_.get(), room.data(), room.size());
  if (count < 0) fail();
  const std::string_view bytes(room.data(), count);
  member_->second = checksum(bytes, member_->second.value_or(0));
  return bytes.size();
}

std::string ZipReader::take(std::size_t size) {
  while (unconsumed_.size() < size && read_block() > 0) continue;
  std::string bytes = unconsumed_.substr(0, size);
  unconsumed_.erase(0, size);
  return bytes;
}

std::string ZipReader::take_exactly(std::size_t size) {
  std::string bytes = take(size);
  if (bytes.size() < size) fail_as_damaged("its directory is cut short");
  return bytes;
}

void ZipReader::check_directory() {
  drop_consumed();
  // libarchive has seen it, perhaps after the rest of a data descriptor.
  unconsumed_.erase(0, std::min(unconsumed_.find(kDirectoryEntry), unconsumed_.find(kEnd)));
  std::string signature;
  while ((signature = take_exactly(kSignatureBytes)) == kDirectoryEntry) {
    const std::string entry = signature + take_exactly(42);
    const std::string path = take_exactly(field(entry, 28, 2));
    take_exactly(field(entry, 30, 2) + field(entry, 32, 2));
    const auto [first, last] = members_.equal_range(path);
    const auto found = std::find_if(first, last, [&](const Members::value_type& member) {
      return !member.second || member.second == field(entry, 16, 4);
    });
    if (found == last) fail_as_damaged(fmt::format("its member {} cannot be found whole", path));
    members_.erase(found);
  }
  if (!members_.empty())
    fail_as_damaged(fmt::format("its directory lacks {}", members_.begin()->first));
  check_end(signature);
}

void ZipReader::check_end(std::string signature) {
  if (signature == kZip64End) {
    take_exactly(field(take_exactly(8), 0, 2));
    signature = take_exactly(kSignatureBytes);
  }
  if (signature == kZip64Locator) signature = take_exactly(16 + kSignatureBytes).substr(16);
  if (signature != kEnd) fail_as_damaged("its directory has no end");
  take(field(take_exactly(18), 16, 2));
  // Zip files that were joined end to end would lose all but the first.
  while (!unconsumed_.empty() || read_block() > 0) {
    if (std::exchange(unconsumed_, {}).find(kLocalHeader) != std::string::npos)
      fail_as_damaged("more members follow its directory");
  }
}

}  // namespace warpmate::io
