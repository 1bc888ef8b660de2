#include "kernel_model/perft_work.hpp"

#include <random>
#include <stdexcept>

#include "engine/perft.hpp"
#include "kernel_model/device.hpp"
#include "kernels/perft.hpp"
#include "perft/counter.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate::kernel_model {
namespace {

void collect(const Position& position, int plies, std::vector<Position>& level) {
  if (plies == 0) {
    level.push_back(position);
    return;
  }
  for (const Move move : MoveList(position)) collect(position.after(move), plies - 1, level);
}

std::vector<Position> draw_tiles(const Position& root, const TreeSample& sample) {
  constexpr std::size_t kMostPositions = 20'000'000;
  std::size_t size = 1;
  for (int plies = 1; plies <= sample.plies && size <= kMostPositions; ++plies) {
    size = static_cast<std::size_t>(perft(root, plies));
  }
  if (size < gpu::kTileNodes || size > kMostPositions) {
    throw std::invalid_argument("--plies must lead to from 32 to 20 million positions");
  }
  std::vector<Position> level;
  level.reserve(size);
  collect(root, sample.plies, level);
  std::mt19937 random(sample.seed);
  std::vector<Position> drawn;
  for (int tile = 0; tile < sample.tiles; ++tile) {
    const Position* const first = &level[random() % (size / gpu::kTileNodes) * gpu::kTileNodes];
    drawn.insert(drawn.end(), first, first + gpu::kTileNodes);
  }
  return drawn;
}

}  // namespace

Measurement measure_perft(const Position& root, const TreeSample& sample,
                          const CardSettings& settings) {
  const std::vector<Position> positions = draw_tiles(root, sample);
  Device& device = Device::instance();
  device.reset(settings);
  const std::vector<Count> counts =
      make_gpu_counter(survey_gpus().gpus.front(), {.level_bytes = 64 << 20})
          ->count(positions, 2, {});
  Measurement measurement{device.kernel("two_plies_kernel"), device.profile("two_plies_kernel"),
                          settings, "position"};
  measurement.items = measurement.results = positions.size();
  for (std::size_t i = 0; i < positions.size(); ++i) {
    measurement.leaves += static_cast<std::uint64_t>(counts[i]);
    measurement.wrong += counts[i] == perft(positions[i], 2) ? 0 : 1;
  }
  return measurement;
}

}  // namespace warpmate::kernel_model
