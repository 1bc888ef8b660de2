#include "io/input.hpp"

#include <fcntl.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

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
  explicit Preview(std::unique_ptr<Source> source) : source_(std::move(source)) {
    std::array<char, kLeastRoom> room{};
    while (!ended_ && head_.size() < kLeastRoom) {
      const std::size_t count = source_->read(room);
      head_.append(room.data(), count);
      ended_ = count == 0;
    }
  }

  [[nodiscard]] std::string_view head() const {
    return {head_.data(), std::min(head_.size(), kLeastRoom)};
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
  return head.starts_with("\x1F\x8B") ? Compression::Gzip : compression_of(path);
}

void require_text(std::string_view head, const std::string& name) {
  if (head.find('\0') == std::string_view::npos && !head.starts_with("BZh")) return;
  throw std::runtime_error("cannot read " + name +
                           ": it is not text. For UTF-16, pass --encoding utf-16; unpack any "
                           "archive but .zst and .gz; export a binary database as PGN");
}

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

Input::Input(const std::string& path, const std::string& encoding, std::stop_token stop)
    : name_(path == kStandardStream ? "<stdin>" : path), stop_(std::move(stop)) {
  auto file = std::make_unique<Preview>(std::make_unique<File>(path, name_, stop_, file_bytes_));
  const Compression compression = compression_of_input(file->head(), path);
  std::unique_ptr<Source> bytes = decompress(std::move(file), compression, name_);
  if (!encoding.empty()) bytes = convert_to_utf8(std::move(bytes), encoding, name_);
  auto text = std::make_unique<Preview>(std::move(bytes));
  require_text(text->head(), name_);
  text_ = std::move(text);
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

double Input::file_offset(std::uint64_t text_bytes) const {
  return static_cast<double>(file_bytes_) * static_cast<double>(text_bytes) /
         static_cast<double>(std::max<std::uint64_t>(text_bytes_, 1));
}

}  // namespace warpmate::io
