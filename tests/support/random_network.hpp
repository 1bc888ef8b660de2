// A large network whose weights reach the corners of the arithmetic.
#pragma once

#include <algorithm>
#include <memory>
#include <random>

#include "engine/large_network.hpp"

namespace warpmate::testing {

/// Most of its sums wrap around, and still land near the range that is not clipped.
inline std::unique_ptr<large::Network> random_large_network() {
  auto network = std::make_unique<large::Network>();
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): each run has the same weights.
  const auto within = [&](int most) { return static_cast<int>(random() % (2 * most + 1)) - most; };
  const auto unit = [&] { return static_cast<std::uint32_t>((random() % 2 << 15) + within(20)); };
  // Drawing all the rows would take longer than the tests do.
  constexpr int kDrawnRows = 509;
  for (int input = 0; input < large::kInputs; ++input) {
    large::Row& row = network->rows[input];
    if (input < kDrawnRows) std::ranges::generate(row, [&] { return unit() + 65536 * unit(); });
    row = network->rows[input % kDrawnRows];
    std::ranges::generate(network->material[input], [&] { return within(2000); });
  }
  for (large::Head& head : network->heads) {
    for (auto& weights : head.first.weights) std::ranges::generate(weights, std::ref(random));
    for (auto& weights : head.second.weights) std::ranges::generate(weights, std::ref(random));
    std::ranges::generate(head.last_weights, [&] { return within(127); });
  }
  return network;
}

}  // namespace warpmate::testing
