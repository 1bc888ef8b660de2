// The names that failover.hpp had in release 0.1.
#pragma once

#include <utility>

#include "warpmate/backend/failover.hpp"

namespace warpmate {

using FleetOptions = FailoverOptions;

inline std::vector<std::unique_ptr<Backend>> make_fleet(
    std::vector<std::unique_ptr<Backend>> members, const FleetOptions& options) {
  return with_failover(std::move(members), options);
}

}  // namespace warpmate
