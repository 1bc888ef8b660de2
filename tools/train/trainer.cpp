#include "trainer.hpp"

#include <algorithm>
#include <cmath>

namespace warpmate::train {
namespace {

/// A weight of 1 on a fully active unit adds this to the score.
constexpr float kScorePerOutput =
    float{kActivationOne} * kActivationOne * kMaxOutputWeight / kSumPerCentipawn;
/// So that 32 men and the bias cannot overflow 16 bits.
constexpr float kMaxInputWeight = 3.8F;
/// Roughly, for the sizes that matter. The search's margins assume it.
constexpr float kUnitsPerCentipawn = 1.5F;
/// Lichess's curve of Win%, which the measure of quality also uses.
constexpr float kWinSlope = 0.00368208F / kUnitsPerCentipawn;
/// A larger error is mostly a tactic that no static score can know, and pulls no harder than this.
constexpr float kLargestPull = 0.04F;
constexpr float kMeanDecay = 0.9F;
constexpr float kSquareDecay = 0.995F;
constexpr float kWeightDecay = 0.01F;

float win_chance(float score) { return 1 / (1 + std::exp(-kWinSlope * score)); }

// The compiler leaves the plain form of the hottest loops scalar, at a tenth of the speed.
using FloatVector [[gnu::vector_size(64), gnu::may_alias]] = float;
using UnitVector [[gnu::vector_size(64), gnu::may_alias]] = std::int16_t;
constexpr int kFloatVectors = kHiddenUnits * sizeof(float) / sizeof(FloatVector);
constexpr int kUnitVectors = sizeof(Row) / sizeof(UnitVector);

FloatVector* vectors(Floats& row) { return reinterpret_cast<FloatVector*>(&row); }
const FloatVector* vectors(const Floats& row) { return reinterpret_cast<const FloatVector*>(&row); }
UnitVector* vectors(Row& row) { return reinterpret_cast<UnitVector*>(&row); }
const UnitVector* vectors(const Row& row) { return reinterpret_cast<const UnitVector*>(&row); }

/// Calls `visit` with each index below Count, unrolled, so that a row's vectors stay in registers.
template <int Count, typename Visit>
[[gnu::always_inline]] inline void unrolled(Visit visit) {
#pragma GCC unroll 16
  for (int i = 0; i < Count; ++i) visit(i);
}

template <typename AnyRow>
void prefetch(const AnyRow& row) {
  unrolled<sizeof row / 64>([&](int v) { __builtin_prefetch(vectors(row) + v); });
}

float adam(float gradient, float& mean, float& square) {
  mean = kMeanDecay * mean + (1 - kMeanDecay) * gradient;
  square = kSquareDecay * square + (1 - kSquareDecay) * gradient * gradient;
  return mean / std::sqrt(square + 1e-12F);
}

}  // namespace

Trainer::Layer::Layer(int group_count, int rows_in_group)
    : groups(group_count),
      rows(rows_in_group),
      weights(groups * rows),
      gradient(groups * rows),
      own(groups * rows),
      shared(rows) {}

Trainer::Trainer(const Network& start) {
  rounded_[0] = start;
  const auto load = [](Floats& weights, const Row& row, float one) {
    for (int unit = 0; unit < kHiddenUnits; ++unit)
      weights[unit] = static_cast<float>(row[unit]) / one;
  };
  for (int row = 0; row < kInputs; ++row)
    load(inputs_.weights[row], start.inputs[row], kActivationOne);
  load(hidden_bias_.weights[0], start.hidden_bias, kActivationOne);
  for (int row = 0; row < 2 * kOutputs; ++row) {
    load(output_.weights[row], start.output[row / 2][row % 2], kMaxOutputWeight);
  }
  for (int i = 0; i < kOutputs; ++i) {
    output_bias_.weights[0][i] = static_cast<float>(start.output_bias[i]) / kScorePerOutput;
  }
  step(0);
}

void Trainer::add_rows(const Row& before, Side& side) const {
  Row units;
  UnitVector* const sum = vectors(units);
  unrolled<kUnitVectors>([&](int v) { sum[v] = vectors(before)[v]; });
  for (int i = 0; i < side.added; ++i) {
    const UnitVector* const row = vectors(network().inputs[side.inputs[i]]);
    unrolled<kUnitVectors>([&](int v) { sum[v] += row[v]; });
  }
  for (int i = side.added; i < side.changed; ++i) {
    const UnitVector* const row = vectors(network().inputs[side.inputs[i]]);
    unrolled<kUnitVectors>([&](int v) { sum[v] -= row[v]; });
  }
  Row clipped;
  unrolled<kUnitVectors>([&](int v) {
    const UnitVector positive = sum[v] > 0 ? sum[v] : 0;
    vectors(clipped)[v] = positive < kActivationOne ? positive : kActivationOne;
    vectors(side.units)[v] = sum[v];
  });
  std::ranges::copy(clipped, side.active.begin());
}

void Trainer::add_sample(const Position& before, const Position& position) {
  Sample& sample = samples_[count_];
  sample.mover = index_of(position.side_to_move());
  sample.output = output_for(position);
  for (const Color viewer : {Color::White, Color::Black}) {
    Side& side = sample.sides[index_of(viewer)];
    const View view(viewer, position);
    side.starts_anew = count_ == 0 || !(view == View(viewer, before));
    const Position from = side.starts_anew ? Position{} : before;
    const auto list = [&](const Position& of) {
      for (Bitboard men = changed_squares(from, position) & of.occupied(); men != 0;) {
        const Square square = pop_square(men);
        const int input = view.input({of.piece_on(square), square});
        side.inputs[side.changed++] = input;
        prefetch(network().inputs[input]);
      }
    };
    side.changed = 0;
    list(position);
    side.added = side.changed;
    list(from);
  }
  ++count_;
}

float Trainer::score_of(const Sample& sample) const {
  float sum = 0;
  for (int side = 0; side < 2; ++side) {
    const Floats& active = sample.sides[side].active;
    const Floats& weights = output_.weights[2 * sample.output + (side ^ sample.mover)];
    for (int unit = 0; unit < kHiddenUnits; ++unit)
      sum += active[unit] * active[unit] * weights[unit];
  }
  return kScorePerOutput *
         (sum / (kActivationOne * kActivationOne) + output_bias_.weights[0][sample.output]);
}

void Trainer::measure(const Walk& walk, Errors& errors) {
  count_ = 0;
  Position before{};
  std::array<float, Walk::kMoves> wanted{};
  walk.for_each_scored([&](const Position& position, std::int16_t score) {
    wanted[count_] = score;
    add_sample(before, position);
    before = position;
  });
  for (int i = 0; i < count_; ++i) {
    for (int number = 0; number < 2; ++number) {
      Side& side = samples_[i].sides[number];
      add_rows(side.starts_anew ? network().hidden_bias : samples_[i - 1].sides[number].units,
               side);
    }
    const float found = win_chance(score_of(samples_[i]));
    const float error = found - win_chance(wanted[i]);
    samples_[i].slope = std::clamp(error, -kLargestPull, kLargestPull) * found * (1 - found);
    errors.positions += 1;
    errors.absolute += 100 * std::abs(error);
    errors.squared += 100 * error * 100 * error;
  }
}

/// From the last position to the first. A row's gradient is the sum over the positions that have
/// it: the running sum where it is added, less the running sum where it is taken away.
void Trainer::propagate_back(int side_number) {
  constexpr float kOne = kActivationOne;
  Floats running;
  FloatVector* const sum = vectors(running);
  const auto clear = [&] { unrolled<kFloatVectors>([&](int v) { sum[v] = FloatVector{}; }); };
  const auto add_to = [&](Floats& gradient, float sign) {
    FloatVector* const row = vectors(gradient);
    unrolled<kFloatVectors>([&](int v) { row[v] += sign * sum[v]; });
  };
  clear();
  for (int i = count_ - 1; i >= 0; --i) {
    const Sample& sample = samples_[i];
    const Side& side = sample.sides[side_number];
    const int output_row = 2 * sample.output + (side_number ^ sample.mover);
    const FloatVector* const weights = vectors(output_.weights[output_row]);
    FloatVector* const output_gradient = vectors(output_.gradient[output_row]);
    const float slope = sample.slope / kOne;
    unrolled<kFloatVectors>([&](int v) {
      const FloatVector active = vectors(side.active)[v];
      output_gradient[v] += slope / kOne * active * active;
      sum[v] += 2 * slope * weights[v] * (active < kOne ? active : 0);
    });
    for (int j = 0; i > 0 && j < std::min(samples_[i - 1].sides[side_number].changed, 3); ++j) {
      prefetch(inputs_.gradient[samples_[i - 1].sides[side_number].inputs[j]]);
    }
    for (int j = 0; j < side.changed; ++j) {
      if (j + 3 < side.changed) prefetch(inputs_.gradient[side.inputs[j + 3]]);
      add_to(inputs_.gradient[side.inputs[j]], j < side.added ? 1 : -1);
    }
    if (side.starts_anew) {
      add_to(hidden_bias_.gradient[0], 1);
      clear();
    }
  }
}

void Trainer::learn(const Walk& walk, Errors& errors) {
  measure(walk, errors);
  for (int i = 0; i < count_; ++i)
    output_bias_.gradient[0][samples_[i].output] += samples_[i].slope;
  propagate_back(0);
  propagate_back(1);
}

template <typename Rounded>
void Trainer::step_layer(Layer& layer, float rate, float limit, float one, Rounded rounded) {
  for (int row = 0; row < layer.rows; ++row) {
    Floats shared{};
    for (int i = row; i < layer.groups * layer.rows; i += layer.rows) {
      for (int unit = 0; unit < kHiddenUnits; ++unit) shared[unit] += layer.gradient[i][unit];
    }
    Moments& both = layer.shared[row];
    for (int unit = 0; unit < kHiddenUnits; ++unit) {
      shared[unit] = adam(shared[unit], both.mean[unit], both.square[unit]);
    }
    for (int i = row; i < layer.groups * layer.rows; i += layer.rows) {
      Floats& weights = layer.weights[i];
      Floats& gradient = layer.gradient[i];
      Moments& own = layer.own[i];
      Row& integers = rounded(i);
#pragma GCC ivdep
      for (int unit = 0; unit < kHiddenUnits; ++unit) {
        const float change = shared[unit] + adam(gradient[unit], own.mean[unit], own.square[unit]) +
                             kWeightDecay * weights[unit];
        const float weight = std::min(std::max(weights[unit] - rate * change, -limit), limit);
        weights[unit] = weight;
        gradient[unit] = 0;
        integers[unit] = static_cast<std::int16_t>(static_cast<int>(std::nearbyint(weight * one)));
      }
    }
  }
}

void Trainer::step(float rate) {
  Network& network = rounded_[0];
  // The moments start at zero, and the first steps would be too long.
  rate *= std::min(1.0F, static_cast<float>(steps_++) * (1 - kSquareDecay));
  step_layer(inputs_, rate, kMaxInputWeight, kActivationOne,
             [&](int row) -> Row& { return network.inputs[row]; });
  step_layer(hidden_bias_, rate, kMaxInputWeight, kActivationOne,
             [&](int /*row*/) -> Row& { return network.hidden_bias; });
  step_layer(output_, rate / 4, 1, kMaxOutputWeight,
             [&](int row) -> Row& { return network.output[row / 2][row % 2]; });
  Row biases;
  step_layer(output_bias_, rate / 4, 1, kScorePerOutput,
             [&](int /*row*/) -> Row& { return biases; });
  std::copy_n(biases.begin(), kOutputs, network.output_bias.begin());
}

}  // namespace warpmate::train
