#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

namespace warpmate::io {

/// Throws "cannot <action> <name>: <errno's text>".
[[noreturn]] inline void throw_errno(const char* action, const std::string& name) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(),
                          std::string("cannot ") + action + ' ' + name);
}

class Descriptor {
 public:
  /// Takes what `open` or the like returned, and throws if that failed.
  Descriptor(int number, const char* action, const std::string& name) : number_(number) {
    if (number < 0) throw_errno(action, name);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { ::close(number_); }

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

}  // namespace warpmate::io
