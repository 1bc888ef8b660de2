#pragma once

#include <cstdint>
#include <exception>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/stream.hpp"

struct archive;

namespace warpmate::io {

/// Reads one member of a zip file after another, from a pipe too.
///
/// libarchive passes over a member whose header is damaged, so at the end the members that it found
/// are compared with the central directory.
class ZipReader final : public Source {
 public:
  /// `name` is for errors.
  ZipReader(std::unique_ptr<Source> source, std::string name);

  /// Goes to the next file and gives its path, as the bytes that are stored. Nothing at the end.
  std::optional<std::string> next_member();
  std::size_t read(std::span<char> room) override;

 private:
  /// Reads more of the file into `block_`, and returns how much.
  std::size_t read_block();
  /// Forgets what libarchive has used up.
  void drop_consumed();
  /// Up to `size` bytes from the front of `unconsumed_`; fewer only at the end of the file.
  std::string take(std::size_t size);
  std::string take_exactly(std::size_t size);
  void check_directory();
  void check_end(std::string signature);
  [[noreturn]] void fail() const;
  [[noreturn]] void fail_as_damaged(std::string_view cause) const;

  std::unique_ptr<Source> source_;
  std::string name_;
  std::vector<char> block_;
  std::exception_ptr failure_;  // of `source_`, which must not be thrown through C
  bool has_ended_ = false;

  /// What libarchive has been given, from the header that it is looking for.
  std::string unconsumed_;
  std::uint64_t unconsumed_offset_ = 0;
  bool seeks_header_ = true;

  /// By path: the CRC-32 of a member that was read, or nothing if it was passed over.
  using Members = std::multimap<std::string, std::optional<std::uint32_t>>;
  Members members_;
  Members::iterator member_ = members_.end();

  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace warpmate::io
