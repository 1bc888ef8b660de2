// Whole jobs on two emulated devices, one of which fails or gives wrong results.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "backend/allocation.hpp"
#include "backend/cpu.hpp"
#include "backend/cross_check.hpp"
#include "io/input.hpp"
#include "jobs/jobs.hpp"
#include "jobs/perft/perft.hpp"
#include "simt/control.hpp"

namespace warpmate::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::ThrowsMessage;

/// A trial for each of the many failures below would take the emulator too long.
DeviceChoice untried(const std::string& device, int threads = 1) {
  DeviceChoice choice(device, threads);
  choice.tries_gpus = false;
  return choice;
}

class Notices final : public Observer {
 public:
  void on_backend(const Backend& backend) override { text += backend.name() + '\n'; }
  void on_notice(const std::string& sentence) override { text += sentence + '\n'; }

  std::string text;
};

class Failover : public ::testing::Test {
 protected:
  Failover() {
    std::string name = std::filesystem::temp_directory_path() / "failover-XXXXXX";
    folder_ = mkdtemp(name.data());
    std::ofstream(folder_ / "in.pgn") << "1. f3 e5 2. g4 *\n\n1. d4 *\n";
  }
  ~Failover() override { std::filesystem::remove_all(folder_); }

  std::string annotate(const std::string& device) {
    notices_.text.clear();
    AnnotateJob job;
    job.inputs.paths = {folder_ / "in.pgn"};
    job.outputs.paths[MainStream] = folder_ / "out.pgn";
    job.effort = Effort::of_nodes(10);
    job.settings.uses_book = false;
    job.networks = default_networks(/*with_large=*/false);
    run_job(job, untried(device), notices_, {});
    return io::read_binary(folder_ / "out.pgn", 1 << 20);
  }

  [[nodiscard]] bool has_output() const { return std::filesystem::exists(folder_ / "out.pgn"); }
  [[nodiscard]] const std::string& notices() const { return notices_.text; }

 private:
  Notices notices_;
  std::filesystem::path folder_;
};

TEST_F(Failover, TheOtherDeviceTakesOverFromAFailureAtAnyCall) {
  const std::string expected = annotate("cpu");
  int taken_over = 0;
  for (std::int64_t successes = 0;; ++successes) {
    const simt::ScopedMachine machine({.devices = 2, .multiprocessors = 1});
    simt::fail_call(simt::Call::Any, successes);
    try {
      EXPECT_EQ(annotate("cuda"), expected) << "call " << successes;
    } catch (const std::runtime_error& error) {
      // A device that was asked for by name must at least start.
      EXPECT_EQ(notices(), "") << error.what();
    }
    EXPECT_EQ(simt::live_resources(), 0U);
    taken_over += notices().find("the other devices take its work") != std::string::npos ? 1 : 0;
    if (simt::calls_made(simt::Call::Any) <= successes) break;
  }
  EXPECT_GT(taken_over, 10);
}

TEST_F(Failover, TheFailureOfTheLastDeviceEndsTheJobWhichGoesOnElsewhere) {
  const std::string expected = annotate("cpu");
  const simt::ScopedMachine machine;
  simt::fail_call(simt::Call::Launch);
  EXPECT_THROW(annotate("cuda"), std::runtime_error);
  EXPECT_EQ(annotate("cpu"), expected);
}

TEST_F(Failover, AJobStopsAtAWrongResultAndNamesIt) {
  const simt::ScopedMachine machine;
  simt::miscompute_after(0);
  EXPECT_THAT([&] { annotate("cuda"); }, ThrowsMessage<Disagreement>(ContainsRegex(
                                             "differs from the CPU at .* KQkq .* expected score")));
  EXPECT_FALSE(has_output());
}

class PerftFailover : public ::testing::Test, private PerftObserver {
 protected:
  Count count(const std::string& device) {
    messages_.clear();
    PerftSettings settings;
    settings.nodes_while_gpu_starts = 0;
    // Each depth is one call of a counter, so some are done when a later one fails.
    const std::vector<PerftTask> tasks{{Position::start(), 3}, {Position::start(), 2}};
    const std::vector<Count> counts =
        PerftCounting{settings, untried(device), *this, {}}.count(tasks);
    return counts[0] + counts[1];
  }

  [[nodiscard]] bool has_said(std::string_view words) const {
    return messages_.find(words) != std::string::npos;
  }

 private:
  void on_message(Level /*level*/, const std::string& line) override { messages_ += line; }

  std::string messages_;
};

TEST_F(PerftFailover, TheCpuTakesOverFromAFailureAtAnyCall) {
  int taken_over = 0;
  for (std::int64_t successes = 0;; ++successes) {
    const simt::ScopedMachine machine({.memory = 16 << 20});
    simt::fail_call(simt::Call::Any, successes);
    EXPECT_TRUE(count("auto") == 8902 + 400) << "call " << successes;
    EXPECT_EQ(simt::live_resources(), 0U);
    taken_over += has_said("take its work") && has_said("Using cpu") ? 1 : 0;
    if (simt::calls_made(simt::Call::Any) <= successes) break;
  }
  EXPECT_GT(taken_over, 10);
}

TEST_F(PerftFailover, NamedDevicesStandInForEachOtherAndNoMore) {
  {
    const simt::ScopedMachine machine({.devices = 2, .memory = 16 << 20});
    simt::fail_call(simt::Call::Launch);
    EXPECT_TRUE(count("cuda") == 8902 + 400);
    EXPECT_TRUE(has_said("take its work") && !has_said("Using cpu"));
  }
  const simt::ScopedMachine machine({.memory = 16 << 20});
  simt::fail_call(simt::Call::Launch);
  EXPECT_THROW(count("cuda"), std::runtime_error);
}

TEST(AutomaticChoice, TakesEveryGpuAndTheSpareCoresForALargeInput) {
  const simt::ScopedMachine machine({.devices = 2});
  const DeviceChoice choice = untried("auto", 5);
  EXPECT_EQ(choice.open(false, default_networks(false).view(), {}).size(), 1U);
  const auto all = choice.open(true, default_networks(false).view(), {});
  ASSERT_EQ(all.size(), 3U);
  const int spare = std::max(std::min(5, core_allocation().usable) - 2, 1);
  EXPECT_TRUE(all[2]->name().starts_with("cpu (" + std::to_string(spare) + " thread"));
  simt::fail_call(simt::Call::UseDevice);
  EXPECT_EQ(choice.open(true, default_networks(false).view(), {}).size(), 2U);
}

}  // namespace
}  // namespace warpmate::testing
