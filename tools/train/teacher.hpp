// Runs the network of Stockfish 15.1, as its `export_net` command writes it. That labels a position
// in a microsecond, which the engine cannot do through UCI.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "large_array.hpp"
#include "warpmate/chess/position.hpp"

namespace warpmate::train {

class Teacher {
 public:
  /// Throws std::runtime_error for any other file.
  explicit Teacher(const std::string& path);

  /// For the mover, in our network's units. It is quickest after a similar position.
  int evaluate(const Position& position);

 private:
  static constexpr int kWidth = 1024;
  static constexpr int kStacks = 8;

  struct alignas(64) Units : std::array<std::int16_t, kWidth> {};
  using Material = std::array<std::int32_t, kStacks>;

  template <int Inputs, int Outputs>
  struct Layer {
    std::array<std::int32_t, Outputs> bias;
    alignas(64) std::array<std::array<std::int8_t, Inputs>, Outputs> weights;

    [[nodiscard]] std::array<std::int32_t, Outputs> of(
        const std::array<std::uint8_t, Inputs>& values) const;
  };

  /// The layers after the first. The number of men chooses a stack.
  struct Stack {
    Layer<kWidth, 16> first;
    Layer<32, 32> second;
    Layer<32, 1> third;
  };

  /// The first layer's sums for the last position that had a side's king on one square.
  struct Sums {
    Units units;
    Material material;
    Position position;
  };

  const Sums& sums_for(Color viewer, const Position& position);

  Units bias_{};
  LargeArray<Units> rows_;
  LargeArray<Material> material_;
  std::vector<Stack> stacks_;
  std::vector<Sums> sums_;
};

}  // namespace warpmate::train
