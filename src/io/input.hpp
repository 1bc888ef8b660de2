#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>

#include "io/stream.hpp"

namespace warpmate::io {

/// The text of a file or of standard input, decompressed and, given an `encoding`, as UTF-8.
/// Throws Cancelled after a stop, also while waiting for a pipe.
class Input final : public Source {
 public:
  Input(const std::string& path, const std::string& encoding, std::stop_token stop);

  std::size_t read(std::span<char> room) override;
  /// Throws if there is more than `most_bytes`.
  std::string read_all(std::size_t most_bytes);

  /// For messages: the path, or "<stdin>".
  [[nodiscard]] const std::string& name() const { return name_; }
  /// About how many bytes of the file hold its first `text_bytes` of text.
  [[nodiscard]] double file_offset(std::uint64_t text_bytes) const;

 private:
  std::string name_;
  std::stop_token stop_;
  std::uint64_t file_bytes_ = 0;
  std::uint64_t text_bytes_ = 0;
  std::unique_ptr<Source> text_;
};

/// A file's bytes as they are. Throws if there are more than `most_bytes`.
std::string read_binary(const std::string& path, std::size_t most_bytes);

}  // namespace warpmate::io
