#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "io/paths.hpp"
#include "io/zip.hpp"

namespace warpmate::io {

/// The text of a file or of standard input, decompressed and, given an `encoding`, as UTF-8.
/// Throws Cancelled after a stop, also while waiting for a pipe.
class Input final : public Source {
 public:
  /// Of a zip file it reads the members that have one of `suffixes`, beginning with the first.
  Input(const std::string& path, std::string encoding, std::stop_token stop,
        std::span<const std::string_view> suffixes = {});

  std::size_t read(std::span<char> room) override;
  /// Throws if there is more than `most_bytes`.
  std::string read_all(std::size_t most_bytes);
  /// Goes on to the next member of a zip file. False if there is none.
  bool next_member();

  /// For messages: the path, "<stdin>", or "games.zip/member.pgn".
  [[nodiscard]] const std::string& name() const { return name_; }
  /// About how many bytes of the file hold all before the first `text_bytes` of this text.
  [[nodiscard]] double file_offset(std::uint64_t text_bytes) const;

 private:
  void open_text(std::unique_ptr<Source> bytes);

  std::string file_name_;
  std::string name_;
  std::string encoding_;
  std::stop_token stop_;
  std::span<const std::string_view> suffixes_;
  std::uint64_t file_bytes_ = 0;
  std::uint64_t text_bytes_ = 0;
  std::uint64_t earlier_text_bytes_ = 0;
  std::unique_ptr<ZipReader> zip_;
  std::unique_ptr<Source> text_;
};

/// A file's bytes as they are. Throws if there are more than `most_bytes`.
std::string read_binary(const std::string& path, std::size_t most_bytes);
/// The CRC-32 of a file's bytes as they are.
std::uint32_t checksum_of_file(const std::string& path, const std::stop_token& stop);

}  // namespace warpmate::io
