#include "jobs/selftest.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "backend/cpu.hpp"
#include "backend/cross_check.hpp"
#include "perft/cross_check.hpp"

namespace warpmate {
namespace {

using Report = std::function<void(const SelftestResult&)>;

void check_search(const Networks& networks, std::span<const Batch> batches,
                  const DeviceChoice& devices, std::span<const GpuInfo> gpus, const Report& report,
                  const std::stop_token& stop) {
  const std::vector<InstructionSet> sets = supported_instruction_sets();
  const std::unique_ptr<Backend> reference =
      make_cpu_backend(networks, {.threads = devices.threads(), .instruction_set = sets.back()});
  const auto check = [&](const std::unique_ptr<Backend>& tested) {
    SelftestResult result{
        tested->name() + (networks.large == nullptr ? ", small network" : ""), false, 0, {}};
    for (const Batch& batch : batches) {
      result.trials += batch.requests().size();
      std::ranges::move(cross_check(*tested, *reference, batch, stop),
                        std::back_inserter(result.differences));
    }
    report(result);
  };
  for (const InstructionSet& set : sets) {
    // Odd slices make every search pause, at other nodes than the reference's.
    if (devices.allows_cpu()) check(make_cpu_backend(networks, {devices.threads(), set, 101}));
  }
  for (const GpuInfo& gpu : gpus) check(make_gpu_backend(networks, gpu, {.slice_nodes = 1009}));
}

void check_perft(std::span<const PlayedGame> games, const DeviceChoice& devices,
                 const Report& report, const std::stop_token& stop) {
  constexpr std::size_t kPliesApart = 16;
  constexpr int kDepth = 4;
  constexpr std::size_t kHashBytes = 1 << 20;
  constexpr std::size_t kLevelBytes = 16 << 20;  // so little that levels are cut into parts
  std::vector<Position> positions = awkward_positions();
  for (const PlayedGame& game : games.first(std::min<std::size_t>(games.size(), 16))) {
    for (std::size_t i = 0; i < game.moves.size(); i += kPliesApart)
      positions.push_back(game.positions[i]);
  }
  const auto check = [&](const std::unique_ptr<PerftCounter>& tested, std::size_t hash_bytes) {
    report({tested->name() + (hash_bytes > 0 ? ", perft with hash" : ", perft"), true,
            (kDepth + 1) * positions.size(), cross_check(*tested, positions, kDepth, stop)});
  };
  for (const LeafCode& leaves : supported_leaf_code()) {
    if (devices.allows_cpu()) check(make_cpu_counter({1, kHashBytes, leaves}), kHashBytes);
  }
  for (const GpuInfo& gpu : devices.gpus()) {
    for (const std::size_t bytes : {std::size_t{0}, kHashBytes})
      check(make_gpu_counter(gpu, {bytes, kLevelBytes}), bytes);
  }
}

}  // namespace

void run_job(const SelftestJob& job, const DeviceChoice& devices, const Report& report,
             const std::stop_token& stop) {
  const std::vector<GpuInfo> gpus = devices.gpus();
  const Networks small = default_networks(false).view();
  const std::vector<PlayedGame> games =
      play_games(job.games, *make_cpu_backend(small, {.threads = devices.threads()}), stop);
  const std::array batches{trial_batch(games, job.nodes), crowded_batch(job.nodes)};
  if (has_large_network()) check_search(embedded_networks(), batches, devices, gpus, report, stop);
  check_search(small, batches, devices, gpus, report, stop);
  check_perft(games, devices, report, stop);
}

}  // namespace warpmate
