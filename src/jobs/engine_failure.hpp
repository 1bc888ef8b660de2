#pragma once

#include <mutex>
#include <string>

#include "uci/client/engine.hpp"

namespace warpmate {

/// An engine that fails for good ends the reading, but what is done is still written.
class EngineFailure {
 public:
  void note(const uci::EngineError& error) {
    const std::scoped_lock lock(mutex_);
    if (cause_.empty()) cause_ = error.what();
  }
  /// Empty until then.
  [[nodiscard]] std::string cause() const {
    const std::scoped_lock lock(mutex_);
    return cause_;
  }

 private:
  mutable std::mutex mutex_;
  std::string cause_;
};

}  // namespace warpmate
