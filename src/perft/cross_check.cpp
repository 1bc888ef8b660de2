#include "perft/cross_check.hpp"

#include <atomic>
#include <utility>

#include "backend/cross_check.hpp"
#include "engine/perft.hpp"
#include "perft/count_text.hpp"
#include "warpmate/notation/fen.hpp"

namespace warpmate {
namespace {

/// The least at which every kernel has work. It takes the rules core under a millisecond.
constexpr int kCheckedDepth = 3;
constexpr std::size_t kCallsBetweenChecks = 16;

class CheckedCounter final : public PerftCounter {
 public:
  explicit CheckedCounter(std::unique_ptr<PerftCounter> tested) : tested_(std::move(tested)) {
    const auto differences = cross_check(*tested_, awkward_positions(), kCheckedDepth);
    if (!differences.empty()) throw Disagreement::in_trial(tested_->name(), differences.front());
  }

  [[nodiscard]] std::string name() const override { return tested_->name(); }
  [[nodiscard]] Capacity capacity() const override { return tested_->capacity(); }

  std::vector<Count> count(std::span<const Position> positions, int depth,
                           const std::stop_token& stop) override {
    if (++calls_ % kCallsBetweenChecks == 0 && !positions.empty()) {
      const auto differences = cross_check(*tested_, positions.first(1), kCheckedDepth, stop);
      if (!differences.empty()) throw Disagreement::in_job(name(), differences.front());
    }
    return tested_->count(positions, depth, stop);
  }

 private:
  std::unique_ptr<PerftCounter> tested_;
  std::atomic<std::size_t> calls_ = 0;
};

}  // namespace

std::unique_ptr<PerftCounter> make_cross_checked(std::unique_ptr<PerftCounter> tested) {
  return std::make_unique<CheckedCounter>(std::move(tested));
}

std::vector<std::string> cross_check(PerftCounter& tested, std::span<const Position> positions,
                                     int most_depth, const std::stop_token& stop) {
  std::vector<std::string> differences;
  for (int depth = 0; depth <= most_depth; ++depth) {
    const std::vector<Count> first = tested.count(positions, depth, stop);
    const std::vector<Count> second = tested.count(positions, depth, stop);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const Count expected = perft(positions[i], depth, stop);
      if (first[i] == expected && second[i] == expected) continue;
      differences.push_back(to_fen(positions[i]) + " at depth " + std::to_string(depth) + ": " +
                            digits_of(first[i]) + ", then " + digits_of(second[i]) + ", not " +
                            digits_of(expected));
    }
  }
  return differences;
}

}  // namespace warpmate
