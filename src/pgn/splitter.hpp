// Cuts a stream into games, or into lines, in one pass and in bounded memory.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "io/stream.hpp"
#include "pgn/plain_game.hpp"
#include "pgn/text.hpp"

namespace warpmate::pgn {

/// The text of one game or one line. One that is too long to hold comes in several parts, of which
/// the first is past the size limit.
struct Record {
  std::string text;
  Place start;
  bool is_first_part = true;
  bool is_last_part = true;
};

class Splitter {
 public:
  static constexpr std::size_t kBlockBytes = 256 << 10;

  /// The records do not depend on `block_bytes`, the least that is read at a time.
  explicit Splitter(io::Source& source, std::size_t block_bytes = kBlockBytes)
      : source_(source), block_bytes_(block_bytes) {}

  /// The first bytes from the first line that is not blank. They stay unread.
  std::string_view peek(std::size_t size = 2048);
  /// The start of that line.
  std::string_view peek_line();

  /// It may pass over plain games for which `is_unwanted` holds, without copying them.
  std::optional<Record> next_game(const std::function<bool(const PlainGame&)>& is_unwanted = {});
  /// The next line that is not blank, without its line end.
  std::optional<Record> next_line();

  /// How many bytes have been passed.
  [[nodiscard]] std::uint64_t offset() const { return offset_; }

 private:
  [[nodiscard]] std::string_view view() const;
  /// Reads until `size` bytes are unread, or to the end.
  void fill(std::size_t size);
  /// False when the view is as large as it may get.
  bool widen();
  void drop(std::size_t size);
  /// False at the end.
  bool drop_blank_lines();
  /// Whether the next game is plain, and now in `plain_`.
  bool scan_plain();
  Record take(std::size_t size);
  Record take_part_of_game(bool is_first);

  io::Source& source_;
  std::size_t block_bytes_;
  std::string buffer_;
  std::size_t begin_ = 0;
  bool ended_ = false;
  Place place_;
  std::uint64_t offset_ = 0;
  PlainGame plain_;
  bool in_parts_ = false;
  bool after_tag_line_ = false;  // within a game that comes in parts
};

}  // namespace warpmate::pgn
