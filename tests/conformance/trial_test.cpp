// The checks that a GPU gets by default, on emulated devices that compute wrongly.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "backend/cpu.hpp"
#include "backend/cross_check.hpp"
#include "perft/cross_check.hpp"
#include "pipeline/devices.hpp"
#include "simt/control.hpp"

namespace warpmate::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

class Trial : public ::testing::Test {
 protected:
  std::vector<std::unique_ptr<Backend>> open(const std::string& device) {
    return DeviceChoice(device, 1).open(true, default_networks(false).view(),
                                        {[&](const std::string& sentence) { said_ += sentence; }});
  }

  std::string said_;
};

TEST_F(Trial, ASoundGpuPassesAndIsStillWatched) {
  const simt::ScopedMachine machine;
  const auto backends = open("auto");
  ASSERT_EQ(backends.size(), 2U);
  EXPECT_EQ(said_, "");

  const SearchRequest request{.position = Position::start(), .nodes = 20};
  Batch batch;
  batch.add_unit({&request, 1});
  EXPECT_EQ(backends[0]->search(batch, {}), backends[1]->search(batch, {}));
  // The CPU must not stand in: what the device did before may be wrong too.
  simt::miscompute_after(0);
  EXPECT_THROW(backends[0]->search(batch, {}), Disagreement);
  EXPECT_THROW(backends[0]->evaluate({&request.position, 1}), Disagreement);
}

TEST_F(Trial, AutoLeavesOutAGpuThatDiffers) {
  const simt::ScopedMachine machine;
  // The first launch gives static scores, so only the searches are wrong.
  simt::miscompute_after(1);
  const auto backends = open("auto");
  ASSERT_EQ(backends.size(), 1U);
  EXPECT_THAT(backends[0]->name(), StartsWith("cpu"));
  EXPECT_THAT(said_, HasSubstr("cuda:0 (Emulated GPU) is left out"));
  EXPECT_THAT(said_, HasSubstr("differs from the CPU in a trial"));
}

TEST_F(Trial, AGpuThatWasAskedForFails) {
  const simt::ScopedMachine machine;
  simt::miscompute_after(0);
  EXPECT_THROW(open("cuda"), Disagreement);
}

TEST_F(Trial, CrossCheckingIsCalledIdleOnlyWithoutAGpu) {
  const simt::ScopedMachine machine;
  DeviceChoice choice("auto", 1);
  choice.tries_gpus = false;
  const Networks small = default_networks(false).view();
  const FailoverOptions options{[&](const std::string& sentence) { said_ += sentence; }, true};
  EXPECT_EQ(choice.open(/*input_is_large=*/true, small, options).size(), 2U);
  EXPECT_EQ(said_, "");
  EXPECT_EQ(choice.open(/*input_is_large=*/false, small, options).size(), 1U);
  EXPECT_THAT(said_, HasSubstr("--cross-check has nothing to check"));
}

TEST_F(Trial, AutoSaysThatACardIsTooOld) {
  const simt::ScopedMachine machine({.capability = 61});
  EXPECT_EQ(open("auto").size(), 1U);
  EXPECT_THAT(said_, HasSubstr("a card needs compute capability 7.5"));
}

/// Counts one too many from some call on.
class Miscounting final : public PerftCounter {
 public:
  explicit Miscounting(const bool& is_wrong) : is_wrong_(is_wrong) {}

  [[nodiscard]] std::string name() const override { return "miscounting"; }
  [[nodiscard]] Capacity capacity() const override { return right_->capacity(); }
  std::vector<Count> count(std::span<const Position> positions, int depth,
                           const std::stop_token& stop) override {
    std::vector<Count> counts = right_->count(positions, depth, stop);
    if (is_wrong_ && depth > 2) ++counts.back();
    return counts;
  }

 private:
  const bool& is_wrong_;
  std::unique_ptr<PerftCounter> right_ = make_cpu_counter({});
};

TEST(PerftTrial, FindsAWrongCountAtOnceOrLater) {
  bool is_wrong = true;
  EXPECT_THROW(make_cross_checked(std::make_unique<Miscounting>(is_wrong)), Disagreement);
  is_wrong = false;
  const auto counter = make_cross_checked(std::make_unique<Miscounting>(is_wrong));
  const auto count_often = [&] {
    for (int call = 0; call < 20; ++call) counter->count(std::vector{Position::start()}, 3, {});
  };
  EXPECT_NO_THROW(count_often());
  is_wrong = true;
  EXPECT_THROW(count_often(), Disagreement);
}

}  // namespace
}  // namespace warpmate::testing
