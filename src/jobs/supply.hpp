// The back ends that a job searches with.
#pragma once

#include "jobs/pass/observer.hpp"
#include "pipeline/devices.hpp"
#include "pipeline/searching.hpp"

namespace warpmate {

/// The chosen devices, standing in for each other. The arguments must outlive it.
BackendSupply supply_of(const DeviceChoice& devices, Networks networks, std::uint32_t nodes,
                        bool cross_checks, Observer& observer);

}  // namespace warpmate
