#pragma once

#include <stdexcept>
#include <stop_token>

namespace warpmate {

/// Thrown by work that was asked to stop.
struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("interrupted") {}
};

inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

}  // namespace warpmate
