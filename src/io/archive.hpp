// The formats that libarchive unpacks for us: zip, bzip2 and xz.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/paths.hpp"
#include "io/stream.hpp"

struct archive;

namespace warpmate::io {

/// Reads one member after another, from a pipe too. A bzip2 or xz file has one.
class Archive final : public Source {
 public:
  /// `name` is for errors.
  Archive(std::unique_ptr<Source> source, Compression compression, std::string name);

  /// Goes to the next file and gives its path, or nothing at the end.
  std::optional<std::string> next_member();
  std::size_t read(std::span<char> room) override;

 private:
  [[noreturn]] void fail() const;

  std::unique_ptr<Source> source_;
  std::string name_;
  std::vector<char> buffer_;
  std::exception_ptr failure_;  // of `source_`, which must not be thrown through C
  bool has_ended_ = false;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace warpmate::io
