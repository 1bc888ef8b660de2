// Back ends that stand in for each other, and that are watched for wrong results.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "warpmate/backend/backend.hpp"

namespace warpmate {

/// No other back end takes over after this one: nothing that the device has done can be trusted.
struct Disagreement : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct FailoverOptions {
  /// Hears, on any thread, that a device has failed and the job goes on without it.
  std::function<void(const std::string&)> notify = [](const std::string& /*sentence*/) {};
  bool cross_checks = false;
};

/// One back end for each that is given. When one fails, its calls go to the first that has not, and
/// its capacity is for no callers. Only the failure of the last is thrown.
std::vector<std::unique_ptr<Backend>> with_failover(std::vector<std::unique_ptr<Backend>> members,
                                                    const FailoverOptions& options);

/// Has `reference` repeat the first task of each call and one in `every` after it, and throws
/// Disagreement at a difference.
std::unique_ptr<Backend> make_cross_checked(std::unique_ptr<Backend> tested,
                                            std::unique_ptr<Backend> reference,
                                            std::size_t every = 200);

}  // namespace warpmate
