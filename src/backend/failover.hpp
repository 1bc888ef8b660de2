// Back ends that stand in for each other.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "backend/backend.hpp"

namespace warpmate {

struct FailoverOptions {
  /// Hears, on any thread, that a device has failed and the job goes on without it.
  std::function<void(const std::string&)> notify = [](const std::string& /*sentence*/) {};
  /// Whether the CPU repeats a larger sample of each GPU's searches than it always does.
  bool cross_checks = false;
};

/// One back end for each that is given. When one fails, its calls go to the first that has not, and
/// its capacity is for no callers. Only the failure of the last is thrown.
std::vector<std::unique_ptr<Backend>> with_failover(std::vector<std::unique_ptr<Backend>> members,
                                                    const FailoverOptions& options);

}  // namespace warpmate
