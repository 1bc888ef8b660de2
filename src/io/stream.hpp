// Bytes coming in and going out. Failures are exceptions that name the file and the cause.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace warpmate::io {

class Source {
 public:
  /// The least room that `read` may be given: any one character fits in it.
  static constexpr std::size_t kLeastRoom = 64;

  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  /// Fills the front of `room` and returns how much, which is 0 only at the end.
  virtual std::size_t read(std::span<char> room) = 0;
};

class Sink {
 public:
  Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  virtual void write(std::string_view bytes) = 0;
  /// Ends the stream. Without it, a file never appears under its name.
  virtual void commit() = 0;
  /// Ends a stream that is incomplete but worth keeping. Returns the name that a file then takes
  /// instead of its own; empty for any other stream.
  virtual std::string set_aside() = 0;
};

}  // namespace warpmate::io
