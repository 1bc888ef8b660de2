// Room on the disk for what a job must read again, and that may not fit in memory.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/descriptor.hpp"

namespace warpmate::io {

/// It lies in TMPDIR and has no name, so that it goes however the process ends.
class TemporaryFile {
 public:
  /// Messages name the `option` that needs it.
  explicit TemporaryFile(std::string_view option);

  void append(std::string_view bytes);
  [[nodiscard]] std::uint64_t size() const { return written_ + pending_.size(); }
  /// On any thread, once nothing more is appended.
  [[nodiscard]] std::string read(std::uint64_t offset, std::size_t size) const;

 private:
  std::string name_;
  Descriptor file_;
  std::uint64_t written_ = 0;
  std::string pending_;
};

}  // namespace warpmate::io
