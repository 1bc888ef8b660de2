// Numbers and times as people read them.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace warpmate::cli {

/// "1,234,567"
std::string with_commas(std::uint64_t number);
/// "1 game", "1,200 games"; `plural` is needed where it is not `noun` and an s.
std::string count_of(std::uint64_t number, std::string_view noun, std::string_view plural = {});
/// "0.4 s", "3 min 20 s", "5 h 12 min"
std::string duration_text(double seconds);
/// "25%, 3 min 20 s left", for a share above 0.
std::string progress_text(double share, double seconds);

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }
  /// "1,234 nodes/s"
  [[nodiscard]] std::string rate(std::uint64_t count, std::string_view plural) const;

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace warpmate::cli
