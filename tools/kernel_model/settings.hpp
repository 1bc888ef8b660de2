// The model's assumptions about an H100 SXM. None has been held to a card.
#pragma once

#include <vector>

namespace warpmate::kernel_model {

/// Latencies and penalties are in cycles.
struct CardSettings {
  /// Whose machine code runs: 90 for sm_90, or 86. It changes none of the other settings.
  int architecture = 90;
  int multiprocessors = 132;
  double gigahertz = 1.98;
  /// Resident on a multiprocessor; 0 for as many as the registers and shared memory allow.
  int warps = 0;

  int shared_latency = 29;
  int l1_latency = 36;
  int l2_latency = 280;
  int dram_latency = 650;
  /// What one multiprocessor can use: half of an H100's, since the halves mirror each other.
  double l2_megabytes = 25;
  /// In 10^12 bytes a second, for the whole card. DRAM's is nine tenths of its peak.
  double l2_bandwidth = 5.5;
  double dram_bandwidth = 3.0;
  /// For each row of the large network, how many others real searches read more often. Without
  /// these, rows are taken to be in that order already.
  std::vector<int> row_ranks{};
  /// Whether a store removes its sector from L1.
  bool store_evicts = false;

  /// For a taken branch, or a change to other lanes of the warp.
  int branch_penalty = 10;
  /// A scheduler's instruction cache. Straight code is fetched ahead, and pays nothing.
  int i0_kilobytes = 16;
  int i0_miss = 25;
  /// The multiprocessor's. Straight code pays a quarter.
  int i1_kilobytes = 128;
  int i1_miss = 100;

  /// For one multiprocessor.
  [[nodiscard]] double bytes_a_cycle(double bandwidth) const {
    return 1000 * bandwidth / gigahertz / multiprocessors;
  }
};

}  // namespace warpmate::kernel_model
