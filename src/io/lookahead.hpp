// A source whose first bytes can be seen before it is decided who reads it.
#pragma once

#include <string>
#include <string_view>

#include "io/stream.hpp"

namespace warpmate::io {

class Lookahead final : public Source {
 public:
  /// Reads once, so that it waits no longer for a pipe than any reader would.
  explicit Lookahead(Source& source) : source_(source), head_(kHeadBytes, '\0') {
    head_.resize(source.read(head_));
  }

  [[nodiscard]] std::string_view head() const { return head_; }

  std::size_t read(std::span<char> room) override {
    if (head_.empty()) return 0;
    if (passed_ == head_.size()) return source_.read(room);
    const std::size_t count = head_.copy(room.data(), room.size(), passed_);
    passed_ += count;
    return count;
  }

 private:
  static constexpr std::size_t kHeadBytes = 4096;

  Source& source_;
  std::string head_;
  std::size_t passed_ = 0;
};

}  // namespace warpmate::io
