#include "io/input.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "io/checksum.hpp"
#include "io/decoders.hpp"
#include "io/descriptor.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate::io {
namespace {

int open_for_reading(const std::string& path) {
  // Without O_NONBLOCK, opening a named pipe would wait where no stop can reach it.
  return path == kStandardStream ? dup(STDIN_FILENO)
                                 : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

class File final : public Source {
 public:
  File(const std::string& path, const std::string& name, std::stop_token stop,
       std::uint64_t& bytes_read)
      : name_(name),
        stop_(std::move(stop)),
        bytes_read_(bytes_read),
        file_(open_for_reading(path), "read", name) {}

  std::size_t read(std::span<char> room) override {
    constexpr int kPollMilliseconds = 100;
    for (;;) {
      throw_if_stopped(stop_);
      pollfd request{.fd = file_.number(), .events = POLLIN, .revents = 0};
      if (poll(&request, 1, kPollMilliseconds) <= 0) continue;
      const ssize_t count = ::read(file_.number(), room.data(), room.size());
      if (count >= 0) {
        bytes_read_ += count;
        return count;
      }
      if (errno != EINTR && errno != EAGAIN) throw_errno("read", name_);
    }
  }

 private:
  const std::string& name_;
  std::stop_token stop_;
  std::uint64_t& bytes_read_;
  Descriptor file_;
};

/// Shows the first bytes of a source without using them up.
class Preview final : public Source {
 public:
  static constexpr std::size_t kHeadBytes = 1024;

  explicit Preview(std::unique_ptr<Source> source) : source_(std::move(source)) {
    std::array<char, kHeadBytes> room{};
    while (!ended_ && head_.size() < kHeadBytes) {
      const std::size_t count = source_->read(room);
      head_ += std::string_view(room.data(), count);
      ended_ = count == 0;
    }
  }

  [[nodiscard]] std::string_view head() const {
    return {head_.data(), std::min(head_.size(), kHeadBytes)};
  }

  std::size_t read(std::span<char> room) override {
    if (head_.empty()) return ended_ ? 0 : source_->read(room);
    const std::size_t count = head_.copy(room.data(), room.size());
    head_.erase(0, count);
    return count;
  }

 private:
  std::unique_ptr<Source> source_;
  std::string head_;
  bool ended_ = false;
};

/// A pipe has no suffix, so the signature comes first.
Compression compression_of_input(std::string_view head, const std::string& path) {
  const bool skippable_frame =
      head.size() >= 4 && (head[0] & 0xF0) == 0x50 && head.substr(1, 3) == "\x2A\x4D\x18";
  if (head.starts_with("\x28\xB5\x2F\xFD") || skippable_frame) return Compression::Zstd;
  if (head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06")) return Compression::Zip;
  if (head.starts_with("\xFD"
                       "7zXZ"))
    return Compression::Xz;
  if (head.starts_with("BZh")) return Compression::Bzip2;
  return head.starts_with("\x1F\x8B") ? Compression::Gzip : compression_of(path);
}

/// What to do with a file of this name, if it is part of another program's database.
std::string advice_on(const std::string& name) {
  const std::string suffix = content_suffix(name);
  if (suffix.starts_with(".cb") || suffix.starts_with(".2cb") || suffix == ".ctg") {
    return "a ChessBase database. Export it as PGN from ChessBase, or from its free Reader";
  }
  const bool is_scid =
      suffix.size() == 4 &&
      (suffix.starts_with(".si") || suffix.starts_with(".sg") || suffix.starts_with(".sn")) &&
      suffix[3] >= '3' && suffix[3] <= '5';
  return is_scid ? "a Scid database. Export it as PGN from Scid's Tools menu" : "";
}

/// Without the NUL bytes that end a line or stand for lost text. Nothing if it has others too.
std::optional<std::string> without_nul_bytes(std::string_view head) {
  std::string text;
  for (std::size_t at = head.find('\0'); at != std::string_view::npos; at = head.find('\0')) {
    const std::size_t end = std::min(head.find_first_not_of('\0', at), head.size());
    if (end - at < kNulStretch.size() && end < head.size() && head[end] != '\n' &&
        head[end] != '\r')
      return std::nullopt;
    text += head.substr(0, at);
    head.remove_prefix(end);
  }
  return text += head;
}

/// Text may have a stray control character, but packed data has one in ten bytes.
bool is_binary(std::string_view head) {
  constexpr std::size_t kBytesWithoutZero = 64;
  constexpr std::size_t kLeastBytesAControl = 32;
  const std::optional<std::string> text = without_nul_bytes(head);
  if (text) head = *text;
  if (head.find('\0') < kBytesWithoutZero) return true;
  head = head.substr(0, head.find_last_not_of('\0') + 1);
  const std::size_t controls = std::ranges::count_if(head, [](unsigned char c) {
    return c < '\t' || (c > '\r' && c < ' ' && c != '\x1A' && c != '\x1B');
  });
  return controls > 1 && controls * kLeastBytesAControl > head.size();
}

void require_text(std::string_view head, const std::string& name) {
  std::string cause = advice_on(name);
  if (cause.empty() && !head.empty() && head.find_first_not_of('\0') == std::string_view::npos) {
    cause =
        "not text: it starts with NUL bytes, as a power cut leaves them. `tr -d '\\000'` gives any "
        "text that follows";
  }
  if (cause.empty() && !is_binary(head)) return;
  if (head.starts_with("PAR1"))
    cause = "Parquet, which the Python module reads: see warpmate.annotate and warpmate.evaluate";
  if (cause.empty()) {
    cause =
        "not text. For UTF-16, pass --encoding utf-16; export a ChessBase or Scid database as PGN; "
        "unpack a tar, 7z or rar archive";
  }
  throw std::runtime_error(fmt::format("cannot read {}: it is {}", name, cause));
}

/// Reads through another source, which it does not own.
class Borrowed final : public Source {
 public:
  explicit Borrowed(Source& source) : source_(source) {}
  std::size_t read(std::span<char> room) override { return source_.read(room); }

 private:
  Source& source_;
};

std::string read_to_end(Source& source, const std::string& name, std::size_t most_bytes) {
  std::string bytes;
  std::string block(std::size_t{1} << 16, '\0');
  while (const std::size_t size = source.read(block)) {
    if (bytes.append(block, 0, size).size() > most_bytes)
      throw std::runtime_error(name + " is too large");
  }
  return bytes;
}

}  // namespace

Input::Input(const std::string& path, std::string encoding, std::stop_token stop,
             std::span<const std::string_view> suffixes)
    : file_name_(name_of_input(path)),
      name_(file_name_),
      encoding_(std::move(encoding)),
      stop_(std::move(stop)),
      suffixes_(suffixes) {
  auto file =
      std::make_unique<Preview>(std::make_unique<File>(path, file_name_, stop_, file_bytes_));
  if (compression_of_input(file->head(), path) != Compression::Zip) {
    open_text(std::move(file));
    return;
  }
  if (suffixes.empty())
    throw std::runtime_error(fmt::format("cannot read {}: unpack this zip file first", name_));
  zip_ = std::make_unique<ZipReader>(std::move(file), name_);
  if (!next_member()) {
    throw std::runtime_error(fmt::format(
        "cannot read {}: it holds no {} file. A ChessBase or Scid database must be exported as PGN",
        name_, suffixes.front()));
  }
}

void Input::open_text(std::unique_ptr<Source> bytes) {
  auto packed = std::make_unique<Preview>(std::move(bytes));
  const Compression compression = compression_of_input(packed->head(), name_);
  bytes = decompress(std::move(packed), compression, name_);
  if (!encoding_.empty() && advice_on(name_).empty())
    bytes = convert_to_utf8(std::move(bytes), encoding_, name_);
  auto text = std::make_unique<Preview>(std::move(bytes));
  require_text(text->head(), name_);
  if (!encoding_.empty() && text->head().starts_with("ï»¿")) {
    throw std::runtime_error(fmt::format(
        "cannot read {} as {}: it starts with the byte order mark of UTF-8", name_, encoding_));
  }
  text_ = std::move(text);
  earlier_text_bytes_ = text_bytes_;
}

bool Input::next_member() {
  if (!zip_) return false;
  while (const std::optional<std::string> path = zip_->next_member()) {
    // macOS adds a hidden twin of every file.
    const bool is_hidden = path->compare(path->find_last_of("/\\") + 1, 1, ".") == 0;
    const bool is_zip = compression_of(*path) == Compression::Zip;
    if (is_hidden || path->ends_with('/') ||
        (!is_zip && std::ranges::count(suffixes_, content_suffix(*path)) == 0))
      continue;
    name_ = file_name_ + '/' + *path;
    open_text(std::make_unique<Borrowed>(*zip_));
    return true;
  }
  return false;
}

std::size_t Input::read(std::span<char> room) {
  throw_if_stopped(stop_);
  const std::size_t count = text_->read(room);
  text_bytes_ += count;
  return count;
}

std::string Input::read_all(std::size_t most_bytes) {
  return read_to_end(*this, name_, most_bytes);
}

std::string read_binary(const std::string& path, std::size_t most_bytes) {
  std::uint64_t bytes_read = 0;
  File file(path, path, {}, bytes_read);
  return read_to_end(file, path, most_bytes);
}

std::uint32_t checksum_of_file(const std::string& path, const std::stop_token& stop) {
  std::uint64_t bytes_read = 0;
  File file(path, path, stop, bytes_read);
  std::string block(std::size_t{1} << 18, '\0');
  std::uint32_t sum = 0;
  while (const std::size_t size = file.read(block)) sum = checksum({block.data(), size}, sum);
  return sum;
}

double Input::file_offset(std::uint64_t text_bytes) const {
  return static_cast<double>(file_bytes_) * static_cast<double>(earlier_text_bytes_ + text_bytes) /
         static_cast<double>(std::max<std::uint64_t>(text_bytes_, 1));
}

}  // namespace warpmate::io
