// Holds every GPU and each kind of CPU vector code to the plain CPU code's results.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "pipeline/devices.hpp"

namespace warpmate {

struct SelftestJob {
  std::size_t games = 64;      // self-played ones, whose positions are the trials
  std::uint32_t nodes = 2000;  // the largest budget of a search
};

/// Of one back end or perft counter.
struct SelftestResult {
  std::string name;
  bool is_perft;
  std::size_t trials;
  std::vector<std::string> differences;
};

void run_job(const SelftestJob& job, const DeviceChoice& devices,
             const std::function<void(const SelftestResult&)>& report, const std::stop_token& stop);

}  // namespace warpmate
