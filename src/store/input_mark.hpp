#pragma once

#include <cstdint>

namespace warpmate {

/// How much of the input has been read.
struct InputMark {
  std::uint64_t records = 0;
  std::uint32_t checksum = 0;  // of their text, where the job can be resumed or merged

  bool operator==(const InputMark&) const = default;
};

}  // namespace warpmate
