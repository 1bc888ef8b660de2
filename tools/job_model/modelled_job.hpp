// The analysis of many games, through the real scheduler and GPU back end, on the model of a
// host and its cards.
#pragma once

#include <cstddef>
#include <span>

#include "analysis/analyse.hpp"
#include "backend/gpu.hpp"
#include "job_model/card.hpp"
#include "job_model/host.hpp"

namespace warpmate::job_model {

struct JobSettings {
  int cards = 1;
  CardSettings card;
  HostSettings host;
  GpuOptions gpu;
  AnalysisSettings analysis;
};

struct JobFigures {
  double seconds = 0;
  double share_of_full_rate = 0;
  /// While the middle half of the games is begun, which leaves out filling and draining the card.
  double share_in_the_middle = 0;
  std::size_t device_bytes = 0;  // on one card
  std::uint64_t positions = 0;
  std::uint64_t nodes = 0;
};

/// Games are read only as far ahead of the oldest unfinished one as `annotate` reads them.
JobFigures model_job(std::span<const MainLine> games, const JobSettings& settings,
                     SearchCache& cache);

}  // namespace warpmate::job_model
