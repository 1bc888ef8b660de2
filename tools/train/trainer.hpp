// Gradient descent on the network. The hidden layer is computed in the engine's own integers.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine/network.hpp"
#include "large_array.hpp"
#include "walk.hpp"

namespace warpmate::train {

/// Sums over positions, of differences in Win% from their scores.
struct Errors {
  double positions = 0;
  double absolute = 0;
  double squared = 0;
};

struct alignas(64) Floats : std::array<float, kHiddenUnits> {};

class Trainer {
 public:
  explicit Trainer(const Network& start);

  [[nodiscard]] const Network& network() const { return rounded_[0]; }

  void measure(const Walk& walk, Errors& errors);
  /// Also adds the walk's gradient to that of the batch.
  void learn(const Walk& walk, Errors& errors);
  /// Ends a batch with a step of Adam.
  void step(float rate);

 private:
  struct Moments {
    Floats mean;
    Floats square;
  };
  /// Rows of weights, in `groups` like king zones. Each step has a part that the groups share,
  /// which learns from many more positions, and fills in for rare ones.
  struct Layer {
    Layer(int group_count, int rows_in_group);

    int groups;
    int rows;
    LargeArray<Floats> weights;
    LargeArray<Floats> gradient;
    LargeArray<Moments> own;
    LargeArray<Moments> shared;
  };

  /// One side's hidden units in a position, and the inputs that changed since the one before.
  struct Side {
    Row units;
    Floats active;  // clipped, not yet squared
    bool starts_anew;
    int added;
    int changed;  // the added ones come first
    std::array<int, 2 * Square::kCount> inputs;
  };
  struct Sample {
    std::array<Side, 2> sides;
    int mover;
    int output;
    float slope;  // of the loss, by the score
  };

  void add_rows(const Row& before, Side& side) const;
  void add_sample(const Position& before, const Position& position);
  [[nodiscard]] float score_of(const Sample& sample) const;
  void propagate_back(int side);
  template <typename Rounded>
  void step_layer(Layer& layer, float rate, float limit, float one, Rounded rounded);

  LargeArray<Network> rounded_{1};
  Layer inputs_{kKingZones, Placement::kCount};
  Layer hidden_bias_{1, 1};
  Layer output_{kOutputs, 2};
  Layer output_bias_{1, 1};  // its first units are the outputs
  std::vector<Sample> samples_{Walk::kMoves};
  int count_ = 0;
  int steps_ = 0;
};

}  // namespace warpmate::train
